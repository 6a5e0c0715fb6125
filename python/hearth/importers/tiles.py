"""Averages copper over square tiles, so that a trace far thinner than a tile conducts as it does, and a gap does not.

A tile of which the share f is copper conducts f·k. Summed across a trace of any slant, that gives its true conductance
along itself. But it would also bridge gaps, so a tile conducts along x only if its left and right corners belong to the
same piece of copper, and likewise along y. Where three corners are of one piece, their triangle conducts. A corner
belongs to the copper that is nearest to it, and the fitted grid has its nodes at these corners."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import ndimage

from .outlines import Geometry, polygons_in

PIXELS = 8  # along the side of a tile
WIDEST_TRACE = 1.0  # mm. Anything wider is a pad or a pour
Array = NDArray[Any]


@dataclass(frozen=True)
class Lattice:
    columns: int
    rows: int
    width: float
    height: float

    @property
    def tile(self) -> tuple[float, float]:
        return self.width / self.columns, self.height / self.rows


@dataclass
class Foil:
    share: Array
    conducts_along_x: Array
    conducts_along_y: Array
    triangles: list[tuple[int, int, int, float]]  # on top of those: row, column, the corner left out, and the share


def coverage(area: Geometry, lattice: Lattice) -> Array:
    """Each pixel's share, out of 255, with the bottom row first. Agg works it out exactly."""
    renderer = RendererAgg(PIXELS * lattice.columns, PIXELS * lattice.rows, 72)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    scale = Affine2D().scale(PIXELS / lattice.tile[0], PIXELS / lattice.tile[1])
    rings = [
        Path(np.array(ring.coords), closed=True)
        for polygon in map(shapely.normalize, polygons_in(area))
        for ring in (polygon.exterior, *polygon.interiors)
    ]
    if rings:
        renderer.draw_path(pen, Path.make_compound_path(*rings), scale, (0, 0, 0, 1))
    return np.array(np.asarray(renderer.buffer_rgba())[::-1, :, 3])


def by_tile(pixels: Array) -> Array:
    return pixels.reshape(pixels.shape[0] // PIXELS, PIXELS, -1, PIXELS)


def pieces_at_corners(copper: Array, rows: Array, columns: Array) -> tuple[Array, Array]:
    """For each of these tiles, a number for the piece of copper at its [bottom, top][left, right] corner, or 0 if none
    is within a tile's width. Pieces that meet only further off than the neighbouring tiles count as apart.
    Also the pieces' numbers for each of the tile's pixels."""
    padded = np.pad(copper, PIXELS + 1)
    windows = sliding_window_view(padded, (3 * PIXELS + 2, 3 * PIXELS + 2))[PIXELS * rows, PIXELS * columns]
    flat = np.zeros((3, 3, 3), bool)
    flat[1] = True
    pieces = ndimage.label(windows, flat)[0]
    offsets = np.arange(-PIXELS, PIXELS)
    distances = np.hypot(*np.meshgrid(offsets + 0.5, offsets + 0.5)).ravel()
    order = np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= PIXELS)]
    corners = np.zeros((len(rows), 2, 2), int)
    for up in (0, 1):
        for right in (0, 1):
            around = pieces[:, 1 + PIXELS * up :, 1 + PIXELS * right :][:, : 2 * PIXELS, : 2 * PIXELS]
            nearest_first = around.reshape(len(rows), -1)[:, order]
            corners[:, up, right] = nearest_first[np.arange(len(rows)), (nearest_first > 0).argmax(axis=1)]
    return corners, pieces[:, PIXELS + 1 : 2 * PIXELS + 1, PIXELS + 1 : 2 * PIXELS + 1]


def foil_of(area: Geometry, lattice: Lattice) -> Foil:
    pixels = coverage(area, lattice)
    share = by_tile(pixels).mean(axis=(1, 3)) / 255
    # A trace that is thinner than a pixel still needs some, and a gap must keep some.
    copper = (
        (pixels > 127)
        | ((pixels > 0) & (ndimage.maximum_filter(pixels, 3) <= 127))
        | ((pixels > 40) & (ndimage.maximum_filter(pixels, 5) < 250))
    )
    along_x, along_y = np.ones_like(share, bool), np.ones_like(share, bool)
    side = int(WIDEST_TRACE / min(lattice.tile) * PIXELS) | 1
    pours = ndimage.maximum_filter(ndimage.minimum_filter(copper, side), side + 2 * PIXELS)
    near_a_pour: Any = by_tile(pours).any(axis=(1, 3))
    triangles = []
    mixed = np.argwhere((share > 0) & (share < 1))
    for first in range(0, len(mixed), 10_000):
        rows, columns = mixed[first : first + 10_000].T
        corners, pieces = pieces_at_corners(copper, rows, columns)
        for conducts, (a, b) in ((along_x, corners.transpose(2, 0, 1)), (along_y, corners.transpose(1, 0, 2))):
            conducts[rows, columns] = ((a == b) | (a == 0) | (b == 0)).all(axis=1)
        for n in np.flatnonzero(~along_x[rows, columns] & ~along_y[rows, columns]):
            tile, four = (rows[n], columns[n]), corners[n].ravel().tolist()
            main = max(four, key=four.count)
            if four.count(main) == 3:
                own = int((pieces[n] == main).sum()) / max(int((pieces[n] > 0).sum()), 1)
                half = min(1, max(2 * share[tile] * own, 2 * share[tile] - 1))
                triangles.append((*tile, [piece == main for piece in four].index(False), half))
                share[tile] = 2 * share[tile] - half
            elif not near_a_pour[tile]:
                # A slanted bundle, finer than the tiles. They cannot tell along from across, and keep what runs along.
                along_x[tile] = along_y[tile] = True
    return Foil(share, along_x, along_y, triangles)


def blocks_of(labels: Array) -> Iterator[tuple[int, tuple[int, int, int, int]]]:
    """Covers the tiles whose label is not 0 with rectangles: label, (first column, first row, end column, end row)."""
    since: dict[tuple[int, int, int], int] = {}
    for y, row in enumerate([*labels, np.zeros_like(labels[0])]):
        cuts = np.flatnonzero(np.diff(row, prepend=0, append=0)).tolist()
        runs = {(int(row[begin]), begin, end): y for begin, end in zip(cuts, cuts[1:]) if row[begin]}
        for (label, begin, end), first in since.items():
            if (label, begin, end) not in runs:
                yield label, (begin, first, end, y)
        since = {run: since.get(run, y) for run in runs}
