"""Three dimensions, against published cases, closed forms and the same problems in a plane."""
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

HERE = Path(__file__).parent
GRIDS = pytest.mark.parametrize("grid", ["uniform", "fitted"])


def solid(grid, size, cells, material, text):
    return f"""domain = {{ grid = "{grid}", unit = "mm", size = {size}, cells = {cells}, material = "{material}" }}
        {text}"""


@pytest.mark.large
@pytest.mark.parametrize("flags", [(), ("--set", "domain.grid=uniform", "--cells", 104)])
def test_the_balcony_of_iso_10211(hearth, backend, flags):
    report = hearth.report(HERE / "iso-10211-3.toml", "--backend", backend, *flags)
    assert report["heat_flow"] == approx({"lower room": 46.09, "upper room": 13.89, "outside": -59.98}, rel=0.01)
    lower, upper = report["surfaces"]["lower room"], report["surfaces"]["upper room"]
    if not flags:  # the middles of square faces never reach the corner
        assert (lower["min"], upper["min"]) == approx((11.32, 11.11), abs=0.1) and lower["min_at"] == [300, 900, 1000]


@pytest.mark.large
@pytest.mark.parametrize("flags", [(), ("--cells", 30, "--converge", 0.01)])
def test_the_iron_bar_of_iso_10211(hearth, backend, flags):
    report = hearth.report(HERE / "iso-10211-4.toml", "--backend", backend, *flags)
    assert report["junction"]["coupling"] == approx(0.540, rel=0.01)
    assert report["surfaces"]["outside"]["max"] == approx(0.805, abs=0.005)


def test_a_hot_spot_spreads_through_layers_as_its_series_says(run_text):
    report = run_text(solid("fitted", [12, 9, 1.32], 40, "copper", """
        boundary = [{ side = "back", ambient = 0, h = 2e4 }]
        region = [{ rect = [0, 0, 12, 9], z = [1, 1.02], material = "thermal paste" },
                  { rect = [0, 0, 12, 9], z = [1.02, 1.32], material = "silicon" },
                  { rect = [2, 3, 5, 5], z = [1.3199, 1.32], power = 10 }]
        probe = [{ name = "spot", at = [3.3, 4.1, 1.32] }]"""), "--until", "steady")
    x, y = (np.arange(600) * math.pi / side + 1e-9 for side in (0.012, 0.009))

    def share(wave, low, high, at, side):
        return np.where(wave > 1, 2, 1) * (np.sin(wave * high) - np.sin(wave * low)) / (wave * side) * np.cos(wave * at)

    wave = np.hypot(x[:, None], y)
    admittance = np.full(wave.shape, 2e4)
    for k, thickness in ((400, 1e-3), (4, 2e-5), (148, 3e-4)):
        damping = np.tanh(wave * thickness)
        admittance = k * wave * (admittance + k * wave * damping) / (k * wave + admittance * damping)
    source = 10 / 6e-6 * np.outer(share(x, 0.002, 0.005, 0.0033, 0.012), share(y, 0.003, 0.005, 0.0041, 0.009))
    assert report["probes"]["spot"] == approx((source / admittance).sum(), rel=0.005)


def wall_in(axes, grid):
    """One detail, with its two axes along two of the three. It is 6 mm long along the other."""
    def placed(u, v, w):
        by_axis = dict(zip(axes + "".join(set("xyz") - set(axes)), (u, v, w)))
        return [by_axis[axis] for axis in "xyz"]

    def box(u, v):
        x, y, z = placed(u, v, [0, 6])
        return f"rect = {[x[0], y[0], x[1], y[1]]}, z = {z}"

    low = dict(x="left", y="bottom", z="back")
    high = dict(x="right", y="top", z="front")
    k = dict(zip("xyz", placed('"2 + 0.01*T"', 0.5, 7)))
    return solid(grid, placed(24, 24, 6), 24 if "x" in axes else 6, "m", f"""
        materials.m.conductivity = {{ x = {k["x"]}, y = {k["y"]}, z = {k["z"]} }}
        materials.m.density = 900
        materials.m.specific_heat = 800
        boundary = [{{ name = "held", side = "{low[axes[0]]}", temperature = "50 + {axes[1]}" }},
                    {{ name = "air", side = "{high[axes[1]]}", ambient = 5, h = 30, emissivity = 0.8 }}]
        region = [{{ name = "bar", {box([4, 18], [8, 12])}, material = "steel", power = 0.3 }},
                  {{ name = "duct", {box([20, 24], [0, 6])}, ambient = 0, h = 200, flux = 100 }}]
        contact = [{{ between = ["bar"], resistance = 1e-3 }}]
        probe = [{{ name = "a", at = {placed(11.2, 24, 1)} }}, {{ name = "b", at = {placed(19.1, 6.3, 6)} }}]""")


@GRIDS
@pytest.mark.parametrize("flags", [("--until", "steady"), ("--until", 20, "--set", "run.step=4"),
                                   ("--until", 1, "--set", "run.step=0.01")])
@pytest.mark.large
def test_no_axis_differs_from_the_others(run_text, grid, flags):
    reports = [run_text(wall_in(axes, grid), *flags) for axes in ("xy", "xz", "zx")]
    for report in reports[1:]:
        assert report["heat_flow"] == approx(reports[0]["heat_flow"], rel=1e-5)
        assert report["regions"]["bar"] == approx(reports[0]["regions"]["bar"], rel=1e-5)
        assert report["probes"] == approx(reports[0]["probes"], abs=0.1)
        assert report["surfaces"]["air"]["min"] == approx(reports[0]["surfaces"]["air"]["min"], rel=1e-5)


@GRIDS
def test_a_plane_with_a_depth_keeps_its_answer(run_text, grid):
    scene = solid(grid, [40, 30], 40, "glass", """
        boundary = [{ name = "hot", side = "left", span = [4.3, 17], flux = 900 }]
        region = [{ name = "pipe", circle = [28, 15, 6], ambient = 10, h = 300 },
                  { name = "wedge", polygon = [[3, 3], [20, 8], [9, 25]], material = "steel" }]
        contact = [{ between = ["wedge"], resistance = 2e-3 }]""")
    plane = run_text(scene, "--until", "steady", "--set", "domain.thickness=3")
    deep = run_text(scene, "--until", "steady", "--set", "domain.size=[40, 30, 3]")
    assert deep["heat_flow"] == approx(plane["heat_flow"])
    share = 1e-6 if grid == "uniform" else 2e-3  # depth changes the grading
    assert deep["regions"]["wedge"] == approx(plane["regions"]["wedge"], rel=share)


@GRIDS
@pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.002", "--precision", "single")])
def test_a_wave_decays_in_a_cube(run_text, grid, flags):
    if grid == "fitted" and flags:
        flags = ("--set", "run.step=0.1")
    report = run_text(solid(grid, [10, 10, 10], 20, "m", """
        materials.m = { conductivity = { x = 1, y = 2, z = 3 }, density = 1000, specific_heat = 1000 }
        boundary = [{ side = "all", temperature = 0 }]
        region = [{ rect = [0, 0, 10, 10], initial = "100*sin(pi*x/10)*sin(pi*y/10)*sin(pi*z/10)" }]
        probe = [{ name = "a", at = [5, 2.5, 7.3] }]"""), "--until", 1, *flags)
    start = 100 * math.sin(math.pi / 4) * math.sin(0.73 * math.pi)
    assert report["probes"]["a"] == approx(start * math.exp(-0.06 * math.pi ** 2), rel=0.01)


def test_a_plated_hole_conducts_by_its_wall(run_text):
    report = run_text(solid("fitted", [2, 2, 1.6], 8, "fr4", """
        boundary = [{ name = "top", side = "front", temperature = 1 }, { side = "back", temperature = 0 }]
        region = [{ circle = [1, 1, 0.175], material = "copper" }, { circle = [1, 1, 0.15], flux = 0 }]
        """), "--until", "steady")
    wall, hole = math.pi * (0.175 ** 2 - 0.15 ** 2), math.pi * 0.175 ** 2
    assert report["heat_flow"]["top"] == approx((400 * wall + 0.3 * (4 - hole)) / 1.6e3, rel=1e-6)


@GRIDS
def test_pieces_that_touch_only_along_z_are_one(run_text, grid):
    scene = solid(grid, [8, 4, 6], 8, "steel", """region = [{ rect = [0, 0, 8, 4], z = [2, 4], flux = 0 },
        { rect = [0, 0, 8, 4], z = [4, 6], initial = 80 }, POST]""")
    apart = run_text(scene.replace("POST", ""), "--until", "steady")["temperature"]
    joined = run_text(scene.replace("POST", '{ rect = [0, 0, 2, 2], z = [2, 4], material = "steel" }'),
                      "--until", "steady")
    assert (apart["min"], apart["max"]) == approx((20, 80))
    assert joined["temperature"]["max"] == approx((72 * 20 + 64 * 80) / 136)


@GRIDS
def test_a_thermostat_melts_wax_and_counts_its_energy(run_text, grid):
    report = run_text(solid(grid, [4, 4, 4], 4, "paraffin wax", """
        region = [{ name = "coil", rect = [0, 0, 4, 4], z = [0, 1], power = 0.2 }]
        probe = [{ name = "top", at = [2, 2, 4] }]
        thermostat = [{ probe = "top", switches = "coil", on_below = 0, off_above = 40 }]
        """), "--until", 2000, "--peaks")
    mass, mean = 850 * 64e-9, report["temperature"]["mean"]
    assert 52 < mean < 56 and report["temperature"]["melted"] == approx((mean - 52) / 4)
    assert report["energy"]["coil"] == approx(mass * (2100 * (mean - 20) + 5e4 * (mean - 52)))


def test_a_heater_that_is_thinner_than_a_layer_keeps_its_plan(run_text):
    report = run_text(solid("uniform", [8, 8, 4], 8, "steel", """
        boundary = [{ name = "sink", side = "back", temperature = 0 }]
        region = [{ rect = [0, 0, 8, 8], z = [3.9, 4], power = 3.2 }]"""), "--until", "steady")
    assert report["temperature"]["max"] == approx(3.5) and report["heat_flow"]["sink"] == approx(-3.2)


@pytest.mark.parametrize("region, words", [
    ('rect = [0, 0, 8, 8], z = [1, 1.6], material = "copper"', "the layer of copper from z = 1 to 1.6"),
    ('circle = [4, 4, 3], z = [1, 1.2], material = "copper"', "owns no cell"),
    ("rect = [0, 0, 8, 8], z = [1, 1.6], power_density = 5", "times as deep on the grid"),
    ('rect = [0, 0, 8, 8], z = [5, 6], material = "copper"', "lies outside the domain")])
def test_a_layer_that_the_uniform_grid_changes_gets_a_warning(hearth, region, words):
    (hearth.folder / "s.toml").write_text(solid("uniform", [8, 8, 4], 8, "steel", f"region = [{{ {region} }}]"))
    assert words in "".join(hearth.report("s.toml", "--steps", 1)["warnings"])


@pytest.mark.parametrize("scene, setting, words", [
    ("room-corner", "flow={}", "flow: is for planar scenes"),
    ("room-corner", "radiation={}", "between surfaces is for planar scenes"),
    ("room-corner", "domain.thickness=3", "thickness: is for a plate"),
    ("room-corner", "domain.geometry=axisymmetric", "takes a size of two numbers"),
    ("room-corner", "junction.flanks=[{ length = 1, u = 1 }]", "only the coupling"),
    ("room-corner", "materials.brick.conductivity={ x = 1, y = 1 }", "conductivity.z: is missing"),
    ("room-corner", 'probe=[{ name = "p", at = [1, 1] }]', "must be [x, y, z]"),
    ("room-corner", 'probe=[{ name = "p", at = [1, 1, 1300] }]', "outside the domain"),
    ("room-corner", 'boundary.0={ side = "all", span = [0, 9], flux = 1 }', "takes none"),
    ("room-corner", "region.floor.z=[9, 0]", "low under high"),
    ("room-corner", "view.slice_at=-1", "outside the domain"),
    ("room-corner", "domain.cells=3000", "GB are free"),
    ("chip", "region.0.z=[0, 1]", "only for three dimensions"),
    ("fireplace", "boundary.0.side=back", "only for three dimensions"),
    ("chip", "region.0.power_density=z", "not z")])
def test_what_has_no_meaning_is_refused_by_name(hearth, scene, setting, words):
    assert words in hearth.refusal("run", scene, "--set", setting)


def test_a_decimal_comma_makes_no_depth(hearth):
    (hearth.folder / "s.toml").write_text(solid("uniform", "[12,5, 7]", 8, "steel", ""))
    assert "decimal comma" in hearth.refusal("run", "s.toml")
