"""The shapes in Gerber and drill files, in mm. gerbonara reads them, and Shapely holds them."""

import functools
import itertools
import math
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from gerbonara import ExcellonFile, GerberFile, graphic_objects
from gerbonara import graphic_primitives as primitives
from gerbonara.utils import MM
from shapely import affinity

from ..errors import InputError
from .common import reading
from .outlines import Geometry, Point, enclosed_by, filled, nested, polygons_in

MOST_OBJECTS = 200_000
OUTLINE_GAP = 0.1
Warn = Callable[[str], None]


@dataclass(frozen=True)
class Hole:
    """A slot has two places."""

    places: list[Point]
    diameter: float
    is_plated: bool | None

    @functools.cached_property
    def shape(self) -> Geometry:
        return stroke(self.places, self.diameter)


def arc(start: Point, end: Point, centre: Point, clockwise: bool) -> list[Point]:
    first, last = (math.atan2(y - centre[1], x - centre[0]) for x, y in (start, end))
    sweep = (first - last if clockwise else last - first) % math.tau if math.dist(start, end) > 1e-6 else math.tau
    angles = first + np.linspace(0, -sweep if clockwise else sweep, math.ceil(sweep / 0.1) + 1)[1:-1]
    radius = math.dist(start, centre)
    return [start, *zip(centre[0] + radius * np.cos(angles), centre[1] + radius * np.sin(angles)), end]


def stroke(points: list[Point], width: float) -> Geometry:
    return (shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])).buffer(width / 2, 12)


def centre_line(line: Any) -> list[Point]:
    ends = (line.x1, line.y1), (line.x2, line.y2)
    return arc(*ends, (line.cx, line.cy), line.clockwise) if isinstance(line, primitives.Arc) else list(ends)


def shape_of(primitive: Any) -> Geometry:
    if isinstance(primitive, primitives.Circle):
        return stroke([(primitive.x, primitive.y)], 2 * primitive.r)
    if isinstance(primitive, primitives.Rectangle):
        box = shapely.box(-primitive.w / 2, -primitive.h / 2, primitive.w / 2, primitive.h / 2)
        return affinity.translate(affinity.rotate(box, primitive.rotation, use_radians=True), primitive.x, primitive.y)
    if not isinstance(primitive, primitives.ArcPoly):
        return stroke(centre_line(primitive), primitive.width)
    ring: list[Point] = []
    corners = primitive.outline
    for start, end, bend in zip(
        corners, [*corners[1:], *corners[:1]], itertools.chain(primitive.arc_centers, itertools.repeat(None))
    ):
        ring += arc(start, end, bend[1], bend[0])[:-1] if bend and bend[0] is not None else [start]
    return filled(ring)


def composed(shapes: Iterable[tuple[bool, Geometry]]) -> Geometry:
    """Dark ones add, and clear ones take away from all before them."""
    whole = shapely.Polygon()
    for is_dark, run in itertools.groupby(shapes, key=lambda shape: shape[0]):
        joined = shapely.union_all([shape for _, shape in run])
        whole = whole.union(joined) if is_dark else whole.difference(joined)
    return whole


def parse(name: str, text: str, kind: Any, warn: Warn) -> Any:
    with (
        reading(name, "Gerber" if kind is GerberFile else "a drill file"),
        warnings.catch_warnings(record=True) as seen,
    ):
        warnings.simplefilter("always")
        if text.count("*" if kind is GerberFile else "\n") > 5 * MOST_OBJECTS:
            raise InputError(f"{name} has over {5 * MOST_OBJECTS:,} commands, which is the limit")
        if kind is GerberFile and not re.search(r"M0?[02]\*", text[-1000:]):
            raise InputError(f"{name} is cut short, or is no Gerber file: it does not end in M02")
        # gerbonara ignores these, or would make every copy before it could be stopped.
        if found := re.search(r"%(SR(?!X0*1Y0*1I|\*)|ABD|LM[XY]|LR(?!0*\.?0*\*)|LS(?!1\.?0*\*))", text):
            raise InputError(
                f"{name} repeats, mirrors, turns or scales its shapes with %{found[1][:2]}, which cannot be "
                "read; export a single board, without blocks"
            )
        file = kind.from_string(re.sub(r"%SR[^%]*%", "", text), filename=name)
    if len(file.objects) > MOST_OBJECTS:
        raise InputError(f"{name} has {len(file.objects):,} objects, which is over the limit of {MOST_OBJECTS:,}")
    unknown = [
        str(one.message) for one in seen if "nknown" in str(one.message) and not re.search('"L[MRS]', str(one.message))
    ]
    if unknown:
        warn(f"{len(unknown)} commands were not understood, the first at {unknown[0]}")
    return file


def read_copper(name: str, text: str, warn: Warn) -> Geometry:
    file = parse(name, text, GerberFile, warn)
    apertures: dict[int, Geometry] = {}

    def aperture_at(aperture: Any, x: float, y: float) -> Geometry:
        """A hole in it leaves what lies beneath."""
        if id(aperture) not in apertures:
            apertures[id(aperture)] = composed(
                (one.polarity_dark, shape_of(one)) for one in aperture.flash(0, 0, MM, True)
            )
        return shapely.transform(apertures[id(aperture)], lambda points: points + (x, y))

    def shape(item: Any) -> Geometry:
        if isinstance(item, graphic_objects.Flash):
            return aperture_at(item.aperture, MM(item.x, item.unit), MM(item.y, item.unit))
        [primitive] = item.to_primitives(MM)
        if isinstance(item, graphic_objects.Line) and hasattr(item.aperture, "w"):  # drawn with a rectangle
            return shapely.union_all([aperture_at(item.aperture, *end) for end in centre_line(primitive)]).convex_hull
        return shape_of(primitive)

    with reading(name, "Gerber"):
        return shapely.union_all(polygons_in(composed((item.polarity_dark, shape(item)) for item in file.objects)))


def read_outline(name: str, text: str, warn: Warn) -> Geometry:
    """What the middle of the pen's track encloses, less its cut-outs."""
    lines, areas = [], []
    for item in parse(name, text, GerberFile, warn).objects:
        if isinstance(item, graphic_objects.Region):
            areas += [shape_of(one) for one in item.to_primitives(MM)]
        elif not isinstance(item, graphic_objects.Flash):
            lines.append([(round(x, 5), round(y, 5)) for x, y in centre_line(item.as_primitive(MM))])
    faces, _, left_open = enclosed_by([line for line in lines if len(set(line)) > 1], OUTLINE_GAP)
    if left_open:
        warn(
            f"{name}: {len(left_open)} lines of the outline enclose nothing and are left out, the first at "
            f"({left_open[0][0]:g}, {left_open[0][1]:g})"
        )
    return nested(faces + areas)


def read_holes(name: str, text: str, warn: Warn) -> list[Hole]:
    """From an Excellon file, or a Gerber file of drills."""
    is_gerber = "%FS" in text
    if not is_gerber and not re.search(r"M30|M00", text[-1000:]):
        raise InputError(f"{name} is cut short, or is no drill file: it does not end in M30")
    holes = []
    for item in parse(name, text, GerberFile if is_gerber else ExcellonFile, warn).objects:
        with reading(name, "a drill file"):
            is_round = isinstance(item, graphic_objects.Flash)
            places = (
                [(MM(item.x, item.unit), MM(item.y, item.unit))] if is_round else centre_line(item.as_primitive(MM))
            )
            holes.append(Hole(places, item.aperture.equivalent_width(MM), getattr(item.aperture, "plated", None)))
    return holes
