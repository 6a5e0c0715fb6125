"""What `hearth import` and the viewer call: prints a scene file, with its messages in comments before it."""

import argparse
import sys
from pathlib import Path

from ..errors import HearthError, InputError
from .common import Imported, Part

FOR_DRAWINGS = ("layer", "layers", "unit", "gap", "inside")
FOR_BOARDS = ("part", "tile")


def number(flag: str, text: str | None) -> float | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        raise InputError(f"--{flag} {text}: must be a number, with a decimal point and no unit") from None


def part_from(text: str) -> Part:
    name, _, values = text.rpartition("=")
    words = [word.strip() for word in values.split(",")]
    side = words.pop() if words[-1] in ("top", "bottom") else "top"
    try:
        x, y, width, height, watts = map(float, words)
    except ValueError:
        raise InputError(f"--part {text}: must be NAME=X,Y,WIDTH,HEIGHT,WATTS in mm, as in U1=20,30,7,7,0.5") from None
    return Part(name or "part", x, y, width, height, watts, "bottom" if side == "bottom" else "top")


def read(options: argparse.Namespace) -> Imported:
    is_drawing = options.file.suffix.lower() == ".dxf"
    for flag in FOR_BOARDS if is_drawing else FOR_DRAWINGS:
        if getattr(options, flag):
            raise InputError(f"--{flag} goes with {'a board' if is_drawing else 'a DXF drawing'}")
    last = {flag: (getattr(options, flag) or [None])[-1] for flag in FOR_DRAWINGS + FOR_BOARDS}
    if not is_drawing:
        from . import board

        return board.read(options.file, [part_from(text) for text in options.part], number("tile", last["tile"]))
    from . import dxf, layer_names

    table: dict[str, str | float] = {}
    for path in options.layers:
        table |= layer_names.read_table(Path(path))
    for text in options.layer:
        name, equals, meaning = text.rpartition("=")
        if not equals:
            raise InputError(f"--layer {text}: must be LAYER=MATERIAL, as in A-WALL=brick")
        table[name] = meaning
    return dxf.read(options.file, table, last["unit"], number("gap", last["gap"]), last["inside"])


def say(kind: str, text: str) -> None:
    print(f"# {kind}:", "".join(c if c.isprintable() else " " for c in text))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    for flag in FOR_DRAWINGS + FOR_BOARDS:
        parser.add_argument(f"--{flag}", action="append", default=[])
    options = parser.parse_args()
    sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
    print("# hearth: imported", flush=True)
    try:
        imported = read(options)
        scene = imported.scene()
    except Exception as error:
        return say(
            "error", str(error) if isinstance(error, HearthError) else f"cannot import {options.file}: {error!r}"
        )
    for kind, texts in (("note", imported.notes), ("warning", imported.warnings)):
        for text in texts:
            say(kind, text)
    print(scene, "# end", sep="\n")


if __name__ == "__main__":
    main()
