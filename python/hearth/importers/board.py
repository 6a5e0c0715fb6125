"""A circuit board in three dimensions, from its Gerber and drill files."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ..errors import InputError
from ..scene import library_materials
from . import gerber
from .board_files import BoardFiles
from .common import Imported, Part
from .outlines import Geometry, shape_keys, without_holes
from .tiles import Array, Foil, Lattice, blocks_of, foil_of

PLATING = 0.025  # mm, in a plated hole
AIR = {"name": "air", "ambient": 25, "h": 10}
TILES_IN_ALL_LAYERS = 100_000  # by default
MOST_TILES = 2_000_000
MOST_REGIONS = 100_000
LARGEST_BOARD = 2000  # mm
SMALLEST_CUT_OUT = 1.5  # mm. Smaller holes without plating are left filled
SHARE_STEP = 1.04  # between the shares of copper that get a material
LEAST_SHARE = 0.002


def step_of(share: Any) -> Any:
    return np.rint(-np.log(np.clip(share, LEAST_SHARE, 1)) / math.log(SHARE_STEP)).astype(int)


class Board:
    """Builds the scene's regions and materials. Its coordinates start at the outline's bottom left corner."""

    def __init__(self, files: BoardFiles, imported: Imported, tile: float | None) -> None:
        self.files, self.note, self.warn = files, imported.notes.append, imported.warnings.append
        self.regions: list[dict[str, Any]] = []
        self.materials: dict[str, dict[str, Any]] = {}
        self.library = library_materials()
        self.layers = files.copper_layers()
        stack = files.stack(len(self.layers))
        from_the_top = [one for pair in zip(stack.foils, [*stack.dielectrics, 0]) for one in pair if one]
        self.depth = round(sum(from_the_top), 6)
        planes = np.round(self.depth - np.cumsum([0, *from_the_top]), 6) + 0.0
        self.slabs = [[low, high] for high, low in zip(planes, planes[1:])]  # foil, dielectric, foil and so on
        self.note(
            "From the top, the stack is "
            + ", ".join(
                f"{one:g} mm of FR4" if n % 2 else f"{1000 * one:g} µm of copper" for n, one in enumerate(from_the_top)
            )
            + "."
        )

        self.copper = [gerber.read_copper(name, files.text(name), self.warn) for name in self.layers]
        self.outline = self.read_outline()
        left, bottom, right, top = self.outline.bounds
        self.corner = left, bottom
        width, height = round(right - left, 4), round(top - bottom, 4)
        if max(width, height) > LARGEST_BOARD or min(width, height) < 0.1:
            raise InputError(f"the board is {width:g} × {height:g} mm; are its files' units and formats right?")
        tile = tile or max(math.sqrt(width * height * len(self.layers) / TILES_IN_ALL_LAYERS), 0.05)
        if width * height * len(self.layers) / tile**2 > MOST_TILES:
            raise InputError(f"tiles of {tile:g} mm would be over {MOST_TILES:,} in all layers, which is the limit")
        self.lattice = Lattice(math.ceil(width / tile), math.ceil(height / tile), width, height)
        self.note(f"The board is {width:g} × {height:g} mm, and the files' ({left:g}, {bottom:g}) is its corner.")

    def read_outline(self) -> Geometry:
        names = self.files.named("profile")
        outline = shapely.union_all([gerber.read_outline(name, self.files.text(name), self.warn) for name in names])
        if outline.area:
            return outline
        if names or not any(area.area for area in self.copper):
            raise InputError(f"{names[0]} has no closed outline" if names else f"{self.layers[0]} has no copper")
        self.warn("there is no outline, so the board is taken to end 1 mm beyond its copper")
        return shapely.union_all([area.envelope for area in self.copper]).envelope.buffer(1, join_style="mitre")

    def moved(self, area: Geometry) -> Geometry:
        return shapely.transform(area, lambda points: points - self.corner)

    def corner_at(self, column: int, row: int) -> list[float]:
        return [round(column * self.lattice.tile[0], 4), round(row * self.lattice.tile[1], 4)]

    def material(self, step: int, along_x: bool, along_y: bool, is_barrel: bool) -> str:
        """Of a tile that is copper to the share SHARE_STEP ** -step. Copper and FR4 conduct side by side."""
        share = SHARE_STEP**-step
        ways = "plated" if is_barrel else "".join(axis for axis, on in zip("xy", (along_x, along_y)) if on) or "apart"
        if step == 0 and ways == "xy":
            return "copper"
        name = f"{100 * share:.3g}% copper, {ways}"
        if name not in self.materials:
            copper, board = self.library["copper"], self.library["fr4"]
            parts = (share, copper), (1 - share, board)
            k, density = (sum(part * one[key] for part, one in parts) for key in ("conductivity", "density"))
            capacity = sum(part * one["density"] * one["specific_heat"] for part, one in parts)
            across = board["conductivity"] / max(1 - share, 0.1)
            k, density, heat, across = (float(f"{value:.4g}") for value in (k, density, capacity / density, across))
            self.materials[name] = {
                "conductivity": {"x": k if along_x else across, "y": k if along_y else across, "z": k},
                "density": density,
                "specific_heat": heat,
            }
        return name

    def add_tiles(self, share: Array, along_x: Array, along_y: Array, z: list[float], is_barrel: bool = False) -> float:
        """Returns the area of copper that the regions stand for."""
        steps = step_of(share)
        is_laid = share >= LEAST_SHARE
        for label, (x0, y0, x1, y1) in blocks_of(np.where(is_laid, 1 + 4 * steps + 2 * along_x + along_y, 0)):
            step, ways = divmod(label - 1, 4)
            self.regions.append(
                {
                    "rect": [*self.corner_at(x0, y0), *self.corner_at(x1, y1)],
                    "z": z,
                    "material": self.material(step, ways >= 2, ways % 2 == 1, is_barrel),
                }
            )
        return float((SHARE_STEP ** -steps[is_laid]).sum() * math.prod(self.lattice.tile))

    def add_triangles(self, foil: Foil, z: list[float]) -> float:
        """Returns the area of copper that they add to the tiles under them."""
        added = 0.0
        for row, column, left_out, share in foil.triangles:
            corners = [self.corner_at(column + n % 2, row + n // 2) for n in range(4) if n != left_out]
            if share >= LEAST_SHARE:
                step = step_of(share)
                self.regions.append(
                    {"polygon": corners, "z": z, "material": self.material(int(step), True, True, False)}
                )
                beneath = foil.share[row, column]
                added += (SHARE_STEP**-step - (SHARE_STEP ** -step_of(beneath) if beneath >= LEAST_SHARE else 0)) / 2
        return added * math.prod(self.lattice.tile)

    def add_planes(self) -> None:
        """Heat crosses a gap through the FR4 just beneath it. These regions only make the grid fine there."""
        for low, high in self.slabs[1::2]:
            for depth in np.round(np.array([0.25, 1]) * max(self.lattice.tile), 3):
                if 3 * depth < high - low:
                    self.regions.append(
                        {
                            "rect": [0, 0, self.lattice.width, self.lattice.height],
                            "material": "fr4",
                            "z": [round(low + depth, 6), round(high - depth, 6)],
                        }
                    )

    def add_copper(self) -> None:
        for n, (name, area) in enumerate(zip(self.layers, self.copper)):
            on_board = self.outline.difference(area) if name in self.files.negative else self.outline.intersection(area)
            foil = foil_of(self.moved(on_board), self.lattice)
            laid = self.add_tiles(foil.share, foil.conducts_along_x, foil.conducts_along_y, self.slabs[2 * n])
            laid += self.add_triangles(foil, self.slabs[2 * n])
            text = f"Layer {n + 1}, {name}: {laid:.1f} mm² of copper, for the Gerber's {on_board.area:.1f}"
            beyond = 0 if name in self.files.negative else area.area - on_board.area
            self.note(text + (f" within the outline and {beyond:.1f} beyond it." if beyond >= 0.05 else "."))
        self.note(
            f"Copper is averaged over tiles of {max(self.lattice.tile):.3g} mm, which keep the conductance of thin "
            "traces and the gaps between them. A part's rise may come out some per cent low; try a smaller --tile."
        )

    def add_barrel(self, hole: gerber.Hole, shares: Array) -> None:
        """A via goes into the one tile that holds its centre, so that it stays clear of the planes that it passes."""
        wall = self.moved(hole.shape)
        is_via = wall.length < 2 * math.pi * max(self.lattice.tile)
        count = 1 if is_via else math.ceil(4 * wall.length / min(self.lattice.tile))
        points = wall.centroid if is_via else wall.exterior.interpolate(np.arange(count) / count, normalized=True)
        columns, rows = np.floor(shapely.get_coordinates(points) / self.lattice.tile).astype(int).T
        on_board = (columns >= 0) & (columns < self.lattice.columns) & (rows >= 0) & (rows < self.lattice.rows)
        area = (wall.length + math.pi * PLATING) * PLATING  # the drill file gives the finished hole
        np.add.at(shares, (rows[on_board], columns[on_board]), area / count / math.prod(self.lattice.tile))

    def add_holes(self) -> None:
        barrels = np.zeros((len(self.layers) - 1, self.lattice.rows, self.lattice.columns))
        plated, cut_outs, strays = 0, [], 0
        for name in self.files.named("plated", "nonplated", "mixedplating", "drill"):
            kind, *rest = self.files.functions[name]
            first, last = (
                sorted(map(int, rest[:2])) if "".join(rest[:2]).isdigit() and rest[1:] else (1, len(self.layers))
            )
            for hole in gerber.read_holes(name, self.files.text(name), self.warn):
                if not hole.shape.intersects(self.outline):
                    strays += 1
                elif kind == "nonplated" or hole.is_plated is False:
                    cut_outs += [hole.shape] if hole.diameter >= SMALLEST_CUT_OUT else []
                else:
                    plated += 1
                    for shares in barrels[max(first, 1) - 1 : last - 1]:
                        self.add_barrel(hole, shares)
        for n, shares in enumerate(barrels):
            self.add_tiles(
                shares, np.zeros_like(shares, bool), np.zeros_like(shares, bool), self.slabs[2 * n + 1], True
            )
        self.outline = self.outline.difference(shapely.union_all(cut_outs)) if cut_outs else self.outline
        if strays:
            self.warn(f"{strays} holes lie off the board and are left out; do the drill files have the layers' origin?")
        if not plated and len(self.layers) > 1:
            self.warn("no plated hole was found, so only FR4 joins the layers; are the drill files there?")
        self.note(f"{plated} holes are plated with {1000 * PLATING:g} µm of copper, and {len(cut_outs)} are cut out.")

    def add_part(self, part: Part) -> None:
        rect = [part.x - part.width / 2, part.y - part.height / 2, part.x + part.width / 2, part.y + part.height / 2]
        if not (part.width > 0 and part.height > 0 and np.isfinite(rect).all() and part.side in ("top", "bottom")):
            raise InputError(
                f'part "{part.name}" needs a place, a width and a height above 0, and the side top or bottom'
            )
        if not self.moved(self.outline).intersects(shapely.Point(part.x, part.y)):
            raise InputError(
                f'part "{part.name}" at ({part.x:g}, {part.y:g}) is not on the board, which is '
                f"{self.lattice.width:g} × {self.lattice.height:g} mm; places count from its bottom left "
                f"corner, the files' ({self.corner[0]:g}, {self.corner[1]:g})"
            )
        self.regions.append(
            {
                "name": part.name,
                "rect": np.round(rect, 6),
                "power": part.watts,
                "z": self.slabs[0 if part.side == "top" else -1],
            }
        )

    def add_air(self) -> None:
        frame = shapely.box(0, 0, self.lattice.width, self.lattice.height)
        beyond = frame.difference(shapely.set_precision(self.moved(self.outline).simplify(0.01), 1e-4))
        self.regions += [{**AIR, **shape_keys(piece, 4)} for piece in without_holes(beyond) if piece.area > 1e-3]


def read(path: Path, parts: Sequence[Part], tile: float | None) -> Imported:
    if tile is not None and not 0 < tile < math.inf:
        raise InputError(f"--tile {tile}: must be a length above 0, in mm")
    imported = Imported()
    board = Board(BoardFiles(path, imported), imported, tile)
    board.add_planes()
    board.add_copper()
    board.add_holes()
    for part in parts:
        board.add_part(part)
    board.add_air()
    if len(board.regions) > MOST_REGIONS:
        if tile is None:
            return read(path, parts, 1.5 * max(board.lattice.tile))
        raise InputError(f"the board needs {len(board.regions):,} regions, over the limit; give a larger --tile")
    lattice = board.lattice
    imported.notes.append(
        "FR4 conducts 0.3 W/mK. All faces lose 10 W/m²K to air at 25 °C, and there is no solder mask."
    )
    imported.notes.append(
        "A part's watts go straight into the board under it, and its package spreads none."
        if parts
        else "Nothing gives heat yet: paint a heater, or give --part NAME=X,Y,WIDTH,HEIGHT,WATTS."
    )
    imported.keys = {
        "title": path.resolve().stem.encode(errors="replace").decode(),
        # The fitted grid's finest cells are a 32nd of its coarsest. With these, they do not split the tiles.
        "domain": {
            "unit": "mm",
            "size": [lattice.width, lattice.height, board.depth],
            "grid": "fitted",
            "cells": max(1, int(lattice.columns / 48)),
            "material": "fr4",
            "initial": 25,
        },
        "materials": board.materials,
        "boundary": [{"side": "all", **AIR}],
        "region": board.regions,
        "run": {"until": "steady"},
        "view": {"slice_at": round(float(np.mean(board.slabs[0])), 6), "labels": False, "outlines": False},
    }
    return imported
