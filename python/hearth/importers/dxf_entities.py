"""The lines and areas of a DXF file by layer, read with ezdxf."""

import io
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ezdxf import filemanagement, recover
from ezdxf import path as paths

from ..errors import InputError
from .common import check_size, reading
from .outlines import Point

MOST_ENTITIES = 100_000
DEEPEST_BLOCK = 32
CURVES = {"LINE", "LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE"}
FILLS = {"HATCH", "MPOLYGON", "SOLID", "TRACE"}
UNITS = {1: "in", 2: "ft", 4: "mm", 5: "cm", 6: "m", 13: "um"}  # by $INSUNITS

logging.getLogger("ezdxf").addHandler(logging.NullHandler())  # or it prints each harmless oddity of a file


@dataclass
class Layer:
    lines: list[list[Point]] = field(default_factory=list)
    fills: list[list[list[Point]]] = field(default_factory=list)  # each with its rings
    skipped: dict[str, list[Point | None]] = field(default_factory=lambda: defaultdict(list))  # by type
    is_hidden: bool = False


@dataclass
class Drawing:
    layers: dict[str, Layer]
    unit_code: int
    repairs: int


def count_entities(entities: Iterable[Any], counts: dict[str, int], depth: int = 0) -> int:
    """With all copies of blocks, none of which is made."""
    if depth > DEEPEST_BLOCK:
        raise InputError(f"its blocks hold themselves, or lie over {DEEPEST_BLOCK} deep")
    total = 0
    for entity in entities:
        total += 1
        if entity.dxftype() == "INSERT" and (block := entity.block()) is not None:
            if block.name not in counts:
                counts[block.name] = count_entities(block, counts, depth + 1)
            total += entity.mcount * (1 + counts[block.name])
    return total


def exploded(entities: Iterable[Any], outer_layer: str = "0") -> Iterator[tuple[str, Any]]:
    """What a block has on layer 0 takes the layer of its reference."""
    for entity in entities:
        layer = entity.dxf.get("layer", "0") if entity.dxf.is_supported("layer") else "0"
        layer = outer_layer if layer == "0" else layer
        if entity.dxftype() != "INSERT" or not entity.block():
            yield layer, entity
            continue
        for copy in entity.multi_insert() if entity.mcount > 1 else [entity]:
            yield from exploded(copy.virtual_entities(), layer)


def points_of(path: Any) -> list[Point]:
    """A circle gets 64 corners, and so loses 0.16% of its area."""
    size = path.bbox().size.magnitude if path.has_curves else 1
    return [(vertex.x, vertex.y) for vertex in path.flattening(size / 2000 or 1, segments=2)]


def place_of(entity: Any) -> Point | None:
    for name in ("insert", "defpoint", "location", "start", "center", "vtx0"):
        if entity.dxf.is_supported(name) and (place := entity.dxf.get(name)) is not None:
            return place[0], place[1]
    return tuple(entity.vertices[0])[:2] if entity.dxftype() == "LEADER" and entity.vertices else None


def add(entity: Any, layer: Layer) -> None:
    kind = entity.dxftype()
    is_mesh = kind == "POLYLINE" and not (entity.is_2d_polyline or entity.is_3d_polyline)
    if kind in FILLS:
        rings = paths.from_hatch(entity) if kind in ("HATCH", "MPOLYGON") else [paths.make_path(entity)]
        layer.fills.append([points_of(part) for ring in rings for part in ring.sub_paths()])
    elif kind in CURVES and not is_mesh:
        if len(set(points := points_of(paths.make_path(entity)))) > 1:
            layer.lines.append(points)
    else:
        layer.skipped[kind].append(place_of(entity))


def read(path: Path) -> Drawing:
    with reading(path, "DXF"):
        check_size(path, path.stat().st_size)
        data = path.read_bytes()
        if data.startswith(b"AutoCAD Binary DXF"):
            document, repairs = filemanagement.readfile(path), 0
        elif b"EOF" not in data.rstrip(b"\0 \r\n\x1a")[-16:]:  # ezdxf would read as much as there is
            raise InputError(f"{path} is cut short, or is no DXF file: it does not end in EOF")
        else:
            document, auditor = recover.read(
                io.BytesIO(b"\n".join(line.rstrip() for line in data.splitlines()) + b"\n")
            )
            repairs = len(auditor.errors)
        space = document.modelspace()
        try:
            if (count := count_entities(space, {})) > MOST_ENTITIES:
                raise InputError(f"it has {count:,} entities, which is over the limit of {MOST_ENTITIES:,}")
        except InputError as error:
            raise InputError(f"cannot import {path}: {error}") from None
        layers: dict[str, Layer] = defaultdict(Layer)
        spellings: dict[str, str] = {}
        for name, entity in exploded(space):
            add(entity, layers[spellings.setdefault(name.lower(), name)])
        for entry in document.layers:
            if entry.dxf.name.lower() in spellings:
                layers[spellings[entry.dxf.name.lower()]].is_hidden = entry.is_off() or entry.is_frozen()
        return Drawing(dict(layers), document.header.get("$INSUNITS", 0), repairs)
