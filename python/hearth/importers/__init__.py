"""Scenes from DXF drawings and from Gerber boards. docs/files.md says what is assumed."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from ..keys import FilePath
from ..scene import Scene
from .common import Part


def import_dxf(
    path: FilePath,
    layers: Mapping[str, str | float] | FilePath | None = None,
    *,
    unit: str | None = None,
    gap: float | None = None,
    inside: Literal["left", "right", "bottom", "top"] | None = None,
) -> Scene:
    """A building detail on the fitted grid. Its `notes` say what was assumed, and what was left out is warned of.

    layers: what each layer is, as a mapping or a CSV file: a material, a conductivity in W/mK, "inside", "outside",
        "cavity" or "skip". Names may hold * and ?. Other layers are matched to the library by their names.
    unit: in place of the file's.
    gap: the widest that is closed, in that unit; by default a thousandth of the drawing's size.
    inside: the side that faces the room."""
    from . import dxf, layer_names  # their libraries take a second to load

    table = layers if isinstance(layers, Mapping) else layer_names.read_table(Path(layers)) if layers else {}
    return dxf.read(Path(path), table, unit, gap, inside).scene_with_warnings()


def import_board(path: FilePath, parts: Iterable[Part] = (), *, tile: float | None = None) -> Scene:
    """A circuit board in three dimensions, from a folder, a zip or a job file. Its `notes` say what was assumed.

    parts: what gives heat.
    tile: the side in mm of the squares over which copper is averaged; by default as small as solves in seconds."""
    from . import board

    return board.read(Path(path), list(parts), tile).scene_with_warnings()
