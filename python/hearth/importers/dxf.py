"""A building detail from a DXF drawing."""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ..errors import InputError
from ..scene import library_materials
from . import dxf_entities
from .common import Imported, listed
from .layer_names import LayerNames
from .outlines import Geometry, Point, enclosed_by, filled, nested, polygons_in, shape_keys, without_holes

AIRS = {"inside": {"ambient": 20, "resistance": 0.13}, "outside": {"ambient": -5, "resistance": 0.04}}  # ISO 6946
OPPOSITE = {"left": "right", "right": "left", "bottom": "top", "top": "bottom"}
MOST_CORNERS = 20_000


def places(points: Sequence[Point | None]) -> str:
    return listed([f"({point[0]:.6g}, {point[1]:.6g})" if point else "an unknown place" for point in points], 5)


class Detail:
    """Turns a drawing into a scene, and keeps the messages. Those give places in the drawing's own coordinates."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.drawing = dxf_entities.read(path)
        self.imported = Imported()
        self.note, self.warn = self.imported.notes.append, self.imported.warnings.append
        self.meanings: dict[str, str | float] = {}
        self.areas: dict[str, Geometry] = {}
        if self.drawing.repairs:
            self.warn(f"{path} has {self.drawing.repairs} faults that could not be mended, so a part may be missing")

    def choose_unit(self, unit: str | None) -> str:
        code = self.drawing.unit_code
        if not unit and code and code not in dxf_entities.UNITS:
            raise InputError(f"{self.path} is in a unit that Hearth lacks ($INSUNITS = {code})")
        if not unit and not code:
            self.warn("the file names no unit, so millimetres are assumed; --unit gives another")
        return unit or dxf_entities.UNITS.get(code, "mm")

    def choose_layers(self, table: Mapping[str, str | float]) -> None:
        names = LayerNames(table)
        unknown, hidden = [], []
        for name, layer in self.drawing.layers.items():
            meaning = names.meaning_of(name)
            if not (layer.lines or layer.fills):
                continue
            if layer.is_hidden and name.lower() not in map(str.lower, table):
                hidden.append(f'"{name}"')
            elif meaning is None:
                unknown.append(f'"{name}" at {places([line[0] for line in (layer.lines or layer.fills[0])[:1]])}')
            elif meaning != "skip":
                self.meanings[name] = meaning
        if names.unused:  # an office's table has more layers than any one drawing
            present = listed(list(self.drawing.layers), 40)
            lack = f"{self.path} has no layer {listed(sorted(names.unused))}; it has {present}"
            if len(names.unused) == len(table):
                raise InputError(lack)
            self.warn(lack)
        advice = "--layer NAME=MATERIAL or --layers TABLE.csv says what a layer is"
        if all(meaning in AIRS for meaning in self.meanings.values()):
            raise InputError(
                f"no layer of {self.path} is named after a material: {listed(unknown, 40)}. {advice}"
                if unknown
                else f"{self.path} has no lines or hatches to import in its model space"
            )
        if unknown:
            self.warn(f"these layers name no material, and are left out: {listed(unknown, 20)}. {advice}")
        if hidden:
            self.note(f"These layers are off or frozen, and are left out: {listed(hidden)}.")
        library = library_materials()

        def described(meaning: str | float) -> str:
            conductivity = library.get(str(meaning), {}).get("conductivity", meaning)
            watts = f"{conductivity:g} W/mK" if isinstance(conductivity, int | float) else ""
            return f"{meaning} ({watts})" if meaning in library and watts else watts or str(meaning)

        self.note(
            "Layers: " + listed([f'"{name}" is {described(one)}' for name, one in self.meanings.items()], 40) + "."
        )

    def size(self) -> float:
        layers = [self.drawing.layers[name] for name in self.meanings]
        points = np.array(
            [point for layer in layers for line in [*layer.lines, *sum(layer.fills, [])] for point in line]
        )
        if len(points) > 10 * MOST_CORNERS or not np.isfinite(points).all():
            raise InputError(
                f"{self.path} has {len(points):,} corners on its layers, which is too many for a detail, "
                "or one that is no number"
            )
        return float(np.ptp(points, axis=0).max())

    def find_areas(self, gap: float, digits: int) -> None:
        def tidy(line: list[Point]) -> list[Point]:
            return [(round(x, digits), round(y, digits)) for x, y in line]

        for name in self.meanings:
            layer = self.drawing.layers[name]
            lines = [line for line in map(tidy, layer.lines) if len(set(line)) > 1]
            others = [line for other in self.drawing.layers.values() if other is not layer for line in other.lines]
            faces, closed, left_open = enclosed_by([line for line in lines if line[0] != line[-1]], gap, others)
            outlined = nested(faces + [filled(line) for line in lines if line[0] == line[-1]])
            hatched = [
                functools.reduce(shapely.symmetric_difference, [filled(tidy(ring)) for ring in rings])
                for rings in layer.fills
                if rings
            ]
            self.areas[name] = shapely.union_all(polygons_in(shapely.union_all([outlined, *hatched])))
            if closed:
                self.note(
                    f'Layer "{name}": gaps of up to {gap:.3g}, or along another layer\'s line, were closed at '
                    f"{places(closed)}."
                )
            if left_open:
                self.warn(
                    f'layer "{name}": lines that enclose nothing are left out, from {places(left_open)}. '
                    f"--gap closes gaps wider than {gap:.3g}"
                )
        self.areas = {name: area for name, area in self.areas.items() if area.area}
        if all(self.meanings[name] in AIRS for name in self.areas):
            raise InputError(f"{self.path} has no closed outline of a material: " + "; ".join(self.imported.warnings))
        if (corners := sum(map(shapely.get_num_coordinates, self.areas.values()))) > MOST_CORNERS:
            raise InputError(f"{self.path} has {corners:,} corners, which is over the limit of {MOST_CORNERS:,}")

    def list_skipped(self) -> None:
        harmless: dict[str, list[Point | None]] = defaultdict(list)
        for name, layer in self.drawing.layers.items():
            for kind, points in layer.skipped.items():
                if name not in self.meanings or re.search("TEXT|DIMENSION|LEADER|ATT|POINT", kind):
                    harmless[kind] += points
                else:
                    self.warn(f'layer "{name}": {len(points)} of type {kind} are left out, at {places(points)}')
        for kind, points in harmless.items():
            self.note(f"{len(points)} of type {kind} are left out, at {places(points)}.")

    def fill_slivers(self, gap: float) -> None:
        """Hairlines between neighbours would otherwise insulate them perfectly."""
        whole = shapely.union_all(list(self.areas.values()))
        closed = whole.buffer(gap / 2, join_style="mitre").buffer(-gap / 2, join_style="mitre")
        slivers = [
            sliver for sliver in polygons_in(closed.difference(whole)) if sliver.area > 1e-5 * gap * sliver.length
        ]
        for sliver in slivers:
            near = sliver.buffer(gap / 100)
            solids = [name for name in self.areas if self.meanings[name] not in AIRS]
            owner = max(solids, key=lambda name: (self.areas[name].intersects(near), self.areas[name].area))
            self.areas[owner] = self.areas[owner].union(sliver)
        if slivers:
            self.note(
                f"Slits under {gap:.3g} wide were filled with the larger neighbour, at "
                f"{places([sliver.representative_point().coords[0] for sliver in slivers])}."
            )

    def fill_of(self, layer: str) -> dict[str, Any]:
        meaning = self.meanings[layer]
        if isinstance(meaning, float):
            self.imported.keys.setdefault("materials", {})[f"layer {layer}"] = {"conductivity": meaning}
            return {"name": layer, "material": f"layer {layer}"}
        if meaning in AIRS:
            return {"name": meaning, **AIRS[meaning]}
        return {"name": layer, **({"cavity": "unventilated"} if meaning == "cavity" else {"material": meaning})}

    def surround(self, frame: Geometry, inside: str | None) -> list[tuple[Geometry, dict[str, Any]]]:
        """Gives air to two opposite sides, unless the drawing has its own. Returns what is drawn on no layer."""
        left, bottom, right, top = frame.bounds
        corners = {
            "left": [(left, bottom), (left, top)],
            "right": [(right, bottom), (right, top)],
            "bottom": [(left, bottom), (right, bottom)],
            "top": [(left, top), (right, top)],
        }
        drawn = {self.meanings[name] for name in self.areas} & set(AIRS)
        inside = inside or ("left" if right - left <= top - bottom else "bottom")
        sides = {air: side for air, side in (("inside", inside), ("outside", OPPOSITE[inside])) if air not in drawn}
        self.imported.keys["boundary"] = [{"name": air, "side": side, **AIRS[air]} for air, side in sides.items()]
        self.imported.keys["domain"]["heat_flows"] = "x" if inside in ("left", "right") else "y"
        self.note(
            "Inside is air at 20 °C behind 0.13 m²K/W, and outside at -5 °C behind 0.04. "
            + "".join(f"The {side} side is {air}. " for air, side in sides.items())
            + "Other edges are insulated"
            + ("; --inside names another side." if sides else ".")
        )
        voids = []
        for void in polygons_in(frame.difference(shapely.union_all(list(self.areas.values())))):
            airs = [air for air, side in sides.items() if void.intersection(shapely.LineString(corners[side])).length]
            voids.append((void, {"name": airs[0], **AIRS[airs[0]]} if len(airs) == 1 else {"flux": 0}))
        if holes := [void.representative_point().coords[0] for void, fill in voids if "flux" in fill]:
            self.warn(
                f"no heat crosses the empty places at {places(holes)}. Draw them on a layer named inside, outside "
                "or cavity, or select them in the viewer and give them air"
            )
        if not voids and not drawn:
            across = inside in ("left", "right")
            length = top - bottom if across else right - left
            line = (
                [[0, length / 50], [right - left, length / 50]]
                if across
                else [[length / 50, 0], [length / 50, top - bottom]]
            )
            self.imported.keys["junction"]["flanks"] = [{"length": round_off(length), "through": round_off(line)}]
            self.note(f"U is worked out across the layers near the {'bottom' if across else 'left'} edge.")
        return voids


def round_off(numbers: Any) -> Any:
    return np.vectorize(lambda number: float(f"{number:.10g}"))(numbers)


def read(
    path: Path, table: Mapping[str, str | float], unit: str | None, gap: float | None, inside: str | None
) -> Imported:
    if inside not in (None, *OPPOSITE):
        raise InputError(f"--inside {inside}: must be left, right, bottom or top")
    if gap is not None and not 0 <= gap < math.inf:
        raise InputError(f"--gap {gap}: must be a length of 0 or more")
    detail = Detail(path)
    unit = detail.choose_unit(unit)
    detail.choose_layers(table)
    size = detail.size()
    digits = 6 - math.floor(math.log10(size or 1))
    gap = size / 1000 if gap is None else gap
    detail.list_skipped()
    detail.find_areas(gap, digits)
    if gap:
        detail.fill_slivers(gap)

    frame = shapely.union_all(list(detail.areas.values())).envelope
    left, bottom, right, top = frame.bounds
    width, height = round(right - left, digits), round(top - bottom, digits)
    keys = detail.imported.keys
    keys |= {
        "title": path.stem.encode(errors="replace").decode(),
        "junction": {"inside": "inside", "outside": "outside"},
        "domain": {
            "unit": unit,
            "size": [width, height],
            "cells": math.ceil(60 * width / max(width, height)),
            "grid": "fitted",
        },
        "run": {"until": "steady"},
        "view": {"isotherms": True},
    }
    # Airs lie beneath, and smaller shapes over larger ones.
    shapes = [(part, detail.fill_of(name)) for name, area in detail.areas.items() for part in polygons_in(area)]
    shapes.sort(key=lambda shape: ("ambient" not in shape[1], -shapely.Polygon(shape[0].exterior).area))
    keys["domain"]["material"] = next((fill["material"] for _, fill in shapes if "material" in fill), "still air")
    keys["region"] = [
        {**fill, **shape_keys(shapely.transform(piece, lambda points: points - (left, bottom)), digits)}
        for area, fill in detail.surround(frame, inside) + shapes
        for piece in without_holes(area)
    ]
    detail.note(
        f"The detail is {width:g} × {height:g} {unit}"
        + (f", and the drawing's ({left:g}, {bottom:g}) is its corner." if left or bottom else ".")
    )
    return detail.imported
