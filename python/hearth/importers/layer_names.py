"""What a drawing's layers stand for."""

import csv
import fnmatch
import io
import math
import re
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError
from ..scene import library_materials
from .common import check_size, listed, reading

ROLES = ("inside", "outside", "cavity", "skip")
# Words that drawings use for what the library calls otherwise.
OTHER_WORDS = {
    "aluminum": "aluminium",
    "alu": "aluminium",
    "timber": "wood",
    "masonry": "brick",
    "brickwork": "brick",
    "gypsum": "plasterboard",
    "drywall": "plasterboard",
    "render": "plaster",
    "glazing": "glass",
    "foam": "polystyrene foam",
    "eps": "polystyrene foam",
    "xps": "polystyrene foam",
    "polystyrene": "polystyrene foam",
    "pur": "polyurethane foam",
    "pir": "polyurethane foam",
    "polyurethane": "polyurethane foam",
    "insulation": "mineral wool",
    "wool": "mineral wool",
    "rockwool": "mineral wool",
    "glass wool": "mineral wool",
    "epdm": "rubber",
    "air gap": "cavity",
    "interior": "inside",
    "indoor": "inside",
    "exterior": "outside",
    "outdoor": "outside",
}
ANNOTATIONS = {"text", "dim", "dims", "dimension", "dimensions", "anno", "notes", "label", "labels", "defpoints"}


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+\d?", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).lower())


def read_table(path: Path) -> dict[str, str | float]:
    """The columns under the headings "layer" and "material", or else two columns without any."""
    with reading(path, "a table in UTF-8"):
        check_size(path, path.stat().st_size)
        text = path.read_text(encoding="utf-8-sig")
        delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in text.splitlines()))
        rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text), delimiter=delimiter)]
    start, columns = 0, None
    for n, row in enumerate(rows):
        headings = [cell.lower() for cell in row]
        if "layer" in headings and "material" in headings:
            start, columns = n + 1, [headings.index("layer"), headings.index("material")]
            break
    table: dict[str, str | float] = {}
    for line, row in enumerate(rows[start:], start + 1):
        cells = [cell for cell in ([row[n] for n in columns if n < len(row)] if columns else row) if cell]
        if not cells or cells[0].startswith("#"):
            continue
        if len(cells) != 2:
            raise InputError(f"{path}:{line}: must give a layer and its material, and has {len(cells)} cells")
        table[cells[0]] = cells[1].replace(",", ".")
    if not table:
        raise InputError(f"{path} gives no layer a material")
    return table


class LayerNames:
    def __init__(self, table: Mapping[str, str | float]) -> None:
        self.known = {name: name for name in [*library_materials(), *ROLES]}
        self.table = {pattern: self.checked(pattern, meaning) for pattern, meaning in table.items()}
        self.unused = set(table)

    def checked(self, layer: str, meaning: str | float) -> str | float:
        if (name := str(meaning).strip().lower()) in self.known:
            return name
        try:
            if 0 < float(meaning) < math.inf:
                return float(meaning)
        except ValueError:
            pass
        raise InputError(
            f'layer "{layer}": "{meaning}" is neither a conductivity above 0, nor one of '
            + listed([*ROLES, *library_materials()], 100)
        )

    def meaning_of(self, layer: str) -> str | float | None:
        """The table's, where a full name goes before a pattern. Or else the longest known name among its words."""
        rows = [pattern for pattern in self.table if pattern.lower() == layer.lower()]
        rows += [pattern for pattern in self.table if fnmatch.fnmatchcase(layer.lower(), pattern.lower())]
        self.unused -= set(rows)
        if rows:
            return self.table[rows[0]]
        words = words_of(layer)
        if ANNOTATIONS.intersection(words):
            return None
        names = OTHER_WORDS | self.known
        found = [
            name
            for name in names
            if f" {name} " in f" {' '.join(word for word in words)} "
            or name in (word.rstrip("0123456789") for word in words)
        ]
        # "Exterior brick" is brick, and "exterior wall" is no air.
        matter = [name for name in found if names[name] not in ("inside", "outside", "skip")]
        if not matter and len(set(words) - {"air"}) == 1:
            matter = found
        return names[max(matter, key=len)] if matter else None
