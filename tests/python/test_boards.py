import json
import math
import shutil

import numpy as np
import pytest
from pytest import approx

import hearth

FOIL = 400 * 35e-6  # W/K along a square of it


def gerber(*commands):
    return "\n".join(["%FSLAX46Y46*%", "%MOMM*%", "G01*", *commands, "M02*\n"])


def at(x, y, operation):
    return f"X{round((100 + x) * 1e6)}Y{round((y - 80) * 1e6)}D0{operation}*"


def trace(width, *points):
    return f"%ADD10C,{width}*%\nD10*\n" + "\n".join(at(*point, 1 if n else 2) for n, point in enumerate(points))


def pour(x0, y0, x1, y1):
    return "\n".join(["G36*", at(x0, y0, 2), at(x1, y0, 1), at(x1, y1, 1), at(x0, y1, 1), at(x0, y0, 1), "G37*"])


def write_board(folder, layers, holes=(), dielectrics=None):
    """20 mm square, with the layers under names that sort the wrong way."""
    folder.mkdir(exist_ok=True)
    files = [{"Path": "edge.gm1", "FileFunction": "Profile"}]
    (folder / "edge.gm1").write_text(gerber(trace(0.1, (0, 0), (20, 0), (20, 20), (0, 20), (0, 0))))
    stack = []
    for n, commands in enumerate(layers):
        files.append({"Path": f"{9 - n}.art", "FileFunction": f"Copper,L{n + 1},Inr"})
        (folder / f"{9 - n}.art").write_text(gerber(*commands))
        stack += [
            {"Type": "Copper", "Thickness": 0.035},
            {"Type": "Dielectric", "Thickness": (dielectrics or [1])[n - 1]},
        ]
    (folder / "b.gbrjob").write_text(
        json.dumps({"GeneralSpecs": {"LayerNumber": len(layers)}, "FilesAttributes": files, "MaterialStackup": stack})
    )
    hits = "".join(f"X{100 + x:.3f}Y{y - 80:.3f}\n" for x, y in holes)
    (folder / "b.drl").write_text(f"M48\nMETRIC\nT1C0.300\n%\nG90\nT1\n{hits}M30\n")
    return folder


def conductance(scene, sides):
    """Of the copper alone, between two sides."""
    keys = scene.to_dict()
    for material in keys.setdefault("materials", {}).values():
        k = material["conductivity"]
        material["conductivity"] = {axis: k[axis] - 0.3 + 1e-4 if k[axis] == k["z"] else 1e-4 for axis in k}
    keys["materials"]["fr4"] = {"conductivity": 1e-4}
    keys["boundary"] = [{"name": side, "side": side, "temperature": n} for n, side in enumerate(sides)]
    return hearth.run(keys).report["heat_flow"][sides[1]]


@pytest.mark.parametrize("width, rise", [(0.1, 0), (0.03, 3), (0.15, 10), (0.15, 19)])
def test_a_trace_far_thinner_than_a_tile_keeps_its_conductance(tmp_path, width, rise):
    board = write_board(tmp_path, [[trace(width, (0, 0.62), (20, 0.62 + rise))]])
    found = conductance(hearth.import_board(board, tile=0.5), ["left", "right"])
    assert found == approx(FOIL * width / math.hypot(20, rise), rel=0.06)


def test_traces_side_by_side_conduct_along_and_not_across(tmp_path):
    scene = hearth.import_board(
        write_board(tmp_path, [[trace(0.2, (0, y), (20, y)) for y in np.arange(0.2, 20, 0.4)]]), tile=0.7
    )
    assert conductance(scene, ["left", "right"]) == approx(FOIL / 2, rel=0.02)
    assert conductance(scene, ["bottom", "top"]) < FOIL / 1000


@pytest.mark.parametrize("slant", [0, 7, 19])
def test_a_gap_far_thinner_than_a_tile_parts_two_pours(tmp_path, slant):
    board = write_board(tmp_path, [[pour(0, 0, 20, 20), "%LPC*%", trace(0.15, (0.6, -0.1), (0.6 + slant, 20.1))]])
    assert conductance(hearth.import_board(board, tile=0.5), ["left", "right"]) < FOIL / 1000


def test_four_layers_from_a_zip_have_their_stack_copper_and_vias(tmp_path, command):
    pad = "%AMROUND*\n1,1,$1,0,0*\n21,1,$1,1,$1,0,0*%\n%ADD11ROUND,2*%\nD11*\n" + at(5, 5, 3)
    layers = [[pour(0, 0, 20, 20)], [pad], [pour(0, 0, 20, 5), "%LPC*%", pour(2, 2, 4, 4)], [pour(0, 0, 20, 20)]]
    holes = [(x, y) for x in (9, 12, 15) for y in (9, 12, 15)]
    shutil.make_archive(
        tmp_path / "board", "zip", tmp_path, write_board(tmp_path / "in", layers, holes, [1, 0.2, 0.1, 0.3]).name
    )
    notes = command("import", "board.zip", "-o", "b.toml", "--tile", 0.3, "--part", "U1=12,12,4,4,0.5,bottom").stderr
    assert (
        "0.3 mm of FR4, 35 µm of copper, 1 mm of FR4, 35 µm of copper, 0.2 mm" in notes
        and "9 holes are plated" in notes
    )
    report = command.report("b.toml")
    assert report["heat_flow"]["air"] == approx(-0.5)

    keys = hearth.Scene.load(tmp_path / "b.toml").remove("region", "U1").to_dict()
    densities = {"fr4": 1850, "copper": 8960} | {name: one["density"] for name, one in keys["materials"].items()}
    result = hearth.run(keys, until=0)
    shares = (np.array([densities[name] for name in result.material_names])[result.material] - 1850) / (8960 - 1850)
    areas = 1e6 * np.einsum("zyx,y,x->z", shares, np.diff(result.edges[1]), np.diff(result.edges[0]))
    barrels = 9 * math.pi * 0.325 * 0.025
    for z, area in [(1.6225, 400), (1.2875, math.pi + 2), (0.2525, 96), (0.0175, 400), (0.7, barrels)]:
        assert areas[np.searchsorted(result.edges[2], z / 1000) - 1] == approx(area, rel=0.02)


@pytest.mark.parametrize(
    "spoil, phrase",
    [
        (lambda folder: (folder / "8.art").unlink(), "8.art .* is missing"),
        (lambda folder: (folder / "8.art").write_text(gerber(pour(0, 0, 1, 1))[:-9]), "8.art is cut short"),
        (lambda folder: (folder / "8.art").write_text(gerber("%SRX99999Y99999I1J1*%")), "repeats"),
        (lambda folder: (folder / "8.art").write_text(gerber("D77*")), "8.art cannot be read"),
        (lambda folder: (folder / "b.gbrjob").write_text("{"), "b.gbrjob cannot be read"),
        (lambda folder: (folder / "b.gbrjob").unlink(), "no job file"),
        (lambda folder: (folder / "edge.gm1").write_text(gerber(trace(0.1, (0, 0), (20, 0)))), "no closed outline"),
        (lambda folder: None, "is not on the board"),
    ],
)
def test_a_broken_board_is_refused(tmp_path, spoil, phrase):
    spoil(write_board(tmp_path, [[pour(0, 0, 20, 20)]] * 2, [(5, 5)]))
    with pytest.raises(hearth.InputError, match=phrase):
        hearth.import_board(tmp_path, [hearth.Part("U1", 110, -70, 4, 4, 1)], tile=1)
