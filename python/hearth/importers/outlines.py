"""From loose lines to areas, with Shapely."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely import LineString, Polygon

Geometry = Any  # any of Shapely's, which has no types
Point = tuple[float, float]


def polygons_in(geometry: Geometry) -> list[Polygon]:
    return [
        part for part in shapely.get_parts(shapely.get_parts(geometry)) if part.geom_type == "Polygon" and part.area
    ]


def filled(ring: Sequence[Point]) -> Geometry:
    """Also of one that crosses itself, or reaches a hole along a cut."""
    return shapely.union_all(polygons_in(shapely.make_valid(Polygon(ring)))) if len(ring) > 2 else Polygon()


def nested(areas: Sequence[Geometry]) -> Geometry:
    """The union, in which one that lies clear within another is a hole, and one within that an island."""
    distinct = np.array(list({shapely.normalize(area).wkb: area for area in areas if area.area}.values()), object)
    if not len(distinct):
        return Polygon()
    _, inner = shapely.STRtree(distinct).query(distinct, predicate="contains_properly")
    depths = np.bincount(inner, minlength=len(distinct))
    whole = Polygon()
    for depth in np.unique(depths):
        level = shapely.union_all(distinct[depths == depth])
        whole = whole.difference(level) if depth % 2 else whole.union(level)
    return whole


def close_gaps(
    lines: Sequence[Sequence[Point]], gap: float, others: Sequence[Sequence[Point]]
) -> tuple[list[LineString], list[Point]]:
    """Moves each loose end onto another within `gap`, or else onto a line. Two that are still loose are joined if one
    of the `others` runs straight between them, as a door's jamb ends a wall. Also returns where all that was done."""
    chains = [
        np.array(chain.coords)
        for chain in shapely.get_parts(shapely.line_merge(shapely.union_all([LineString(line) for line in lines])))
    ]
    if not chains:
        return [], []
    ends = [(n, end) for n in range(len(chains)) for end in (0, -1)]
    places = np.array([chains[n][end] for n, end in ends])
    tree = KDTree(places)
    loose = {int(n) for n in np.flatnonzero(tree.query_ball_point(places, 0, return_length=True) == 1)}
    closed: list[Point] = []
    pairs = tree.query_pairs(gap, output_type="ndarray")
    for a, b in sorted(pairs.tolist(), key=lambda pair: float(np.hypot(*(places[pair[0]] - places[pair[1]])))):
        if a in loose and b in loose and (ends[a][0] != ends[b][0] or len(chains[ends[a][0]]) > 3):
            first, second = (chains[n][::-1] if end else chains[n] for n, end in (ends[a], ends[b]))
            meeting = meeting_point(first, second, gap)
            chains[ends[a][0]][ends[a][1]] = chains[ends[b][0]][ends[b][1]] = meeting
            loose -= {a, b}
            closed.append((meeting[0], meeting[1]))
    strings = [LineString(chain) for chain in chains]
    own = shapely.STRtree(strings)
    for a in sorted(loose):
        (n, end), point = ends[a], shapely.Point(places[a])
        near = [strings[m] for m in own.query(point, predicate="dwithin", distance=gap) if m != n]
        if near and (line := min(near, key=point.distance)).distance(point) > 0 and strings[n].length > gap:
            # A hair past the line, so that the two do cross.
            chains[n][end] += (np.array(shapely.shortest_line(point, line).coords[1]) - places[a]) * (1 + 1e-6)
            closed.append((point.x, point.y))
            loose.remove(a)
    links = links_along(places[sorted(loose)], others, gap)
    return [LineString(chain) for chain in chains + links], closed + [(link[0][0], link[0][1]) for link in links]


def links_along(ends: Any, others: Sequence[Sequence[Point]], gap: float) -> list[Any]:
    """The shortest first, and one for each end at most."""
    segments = [pair for line in others for pair in itertools.pairwise(line)]
    if not segments or not len(ends):
        return []
    touching = defaultdict(list)
    tree = shapely.STRtree(shapely.linestrings(segments))
    for end, segment in tree.query(shapely.points(ends), predicate="dwithin", distance=gap).T:
        touching[segment].append(end)
    pairs = [
        pair
        for segment, on_it in touching.items()
        for pair in itertools.pairwise(sorted(on_it, key=lambda end: math.dist(ends[end], segments[segment][0])))
    ]
    links = []
    joined: set[int] = set()
    for pair in sorted(pairs, key=lambda pair: math.dist(*ends[list(pair)])):
        if joined.isdisjoint(pair):
            joined.update(pair)
            links.append(ends[list(pair)])
    return links


def meeting_point(first: Any, second: Any, gap: float) -> Any:
    """Where two lines that start close together cross, so that neither is turned. If they do not, the first's start."""
    directions = np.column_stack([first[0] - first[1], second[1] - second[0]])
    if abs(np.linalg.det(directions)) > 1e-9 * np.abs(directions).max() ** 2:
        crossing = first[0] + directions[:, 0] * np.linalg.solve(directions, second[0] - first[0])[0]
        if np.hypot(*(crossing - first[0])) <= 2 * gap:
            return crossing
    return first[0].copy()


def enclosed_by(
    lines: Sequence[Sequence[Point]], gap: float, others: Sequence[Sequence[Point]] = ()
) -> tuple[list[Polygon], list[Point], list[Point]]:
    """The outer outline of each face that the lines enclose, the gaps that were closed, and the ends left open."""
    strings, closed = close_gaps(lines, gap, others)
    faces, _, dangles, _ = shapely.polygonize_full(shapely.get_parts(shapely.union_all(strings)))
    open_lines = shapely.get_parts(shapely.line_merge(shapely.union_all(shapely.get_parts(dangles))))
    return (
        [Polygon(face.exterior) for face in polygons_in(faces)],
        closed,
        [line.coords[0] for line in open_lines if line.length > gap],
    )


def without_holes(geometry: Geometry) -> Iterator[Polygon]:
    """A scene's polygons have none, so each is cut in two through its hole."""
    pending = polygons_in(geometry)
    while pending:
        polygon = pending.pop()
        if not polygon.interiors:
            yield polygon
            continue
        left, bottom, right, top = polygon.bounds
        hole = polygon.interiors[len(polygon.interiors) // 2].bounds
        cut = (hole[0] + hole[2]) / 2
        for side in (shapely.box(left, bottom, cut, top), shapely.box(cut, bottom, right, top)):
            pending += polygons_in(polygon.intersection(side))


def shape_keys(polygon: Polygon, digits: int) -> dict[str, Any]:
    """As a region has them."""
    if polygon.area > (1 - 1e-9) * polygon.envelope.area:
        return {"rect": np.round(polygon.bounds, digits) + 0.0}
    return {"polygon": np.round(polygon.simplify(0.1**digits).exterior.coords[:-1], digits) + 0.0}
