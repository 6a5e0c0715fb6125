"""`--converge` on problems with known answers: it must settle, and its estimate must be near the true error."""
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

HERE = Path(__file__).parent

# A wall 100 mm thick between 20 and 0 °C, of k = 1 but for what a test adds.
WALL = """
domain = { unit = "mm", size = [100, 20], cells = 10, material = "wall" }
materials = { wall.conductivity = 1, film.conductivity = 0.01 }
boundary = [{ name = "warm", side = "left", temperature = 20 }, { name = "cold", side = "right", temperature = 0 }]
run.until = "steady"
"""


def is_near(estimate, error):
    return abs(error) / 3 < estimate < 3 * abs(error)


def test_a_smooth_problem_gets_an_estimate_of_its_error(run_text):
    report = run_text("""
        domain = { size = [1, 0.25], cells = 4, material = "fin", thickness = 1, faces = { h = 25, ambient = 0 } }
        materials.fin.conductivity = 1
        boundary = [{ name = "root", side = "left", temperature = 100 }]
        probe = [{ name = "middle", at = [0.5, 0.1] }]
        run.until = "steady"
        """, "--converge", 0.001)
    flow_error = report["heat_flow"]["root"] - 100 * 0.25 * 5 * math.tanh(5)
    probe_error = report["probes"]["middle"] - 100 * math.cosh(2.5) / math.cosh(5)
    assert abs(flow_error) < 0.001 * 125 and abs(probe_error) < 0.001 * 100
    assert report["grid_error"]["heat_flow"]["root"] == approx(abs(flow_error), rel=0.05)
    assert report["grid_error"]["probes"]["middle"] == approx(abs(probe_error), rel=0.05)


def test_a_run_in_time_is_repeated_and_saves_its_finest_grid(run_text, tmp_path):
    report = run_text("""
        domain = { size = [1, 0.1], cells = 10, material = "bar", initial = 0 }
        materials.bar = { conductivity = 1, density = 1, specific_heat = 1 }
        boundary = [{ name = "end", side = "left", temperature = 100 }]
        probe = [{ name = "near", at = [0.2, 0.05] }]
        """, "--until", 0.01, "--converge", 0.002, "-o", "bar.npy", "--history", "bar.csv")
    assert is_near(report["grid_error"]["probes"]["near"], report["probes"]["near"] - 100 * math.erfc(1))
    assert list(np.load(tmp_path / "bar.npy").shape) == report["cells"][::-1]
    history = np.loadtxt(tmp_path / "bar.csv", delimiter=",", skiprows=1)
    assert len(history) == 101 and history[-1, 1] == report["probes"]["near"]
    assert not list(tmp_path.glob(".*"))


@pytest.mark.large
def test_iso_10211_case_2_settles_from_a_grid_that_fits_no_layer(run_text):
    report = run_text((HERE / "iso-10211-2.toml").read_text(), "--cells", 10, "--converge", 0.01)
    assert report["heat_flow"]["inside"] == approx(9.5, abs=0.1)
    assert [report["probes"][name] for name in "ADGI"] == approx([7.1, 6.3, 16.3, 18.3], abs=0.1)


@pytest.mark.parametrize("shape, thickness", [
    ("rect = [40, 0, 40.2, 20]", 0.2),  # three grids from 10 cells all miss it
    ("rect = [40, 0, 50.6, 20]", 10.6),  # and all make this 10 mm
    ("polygon = [[40, 0], [50.6, 0], [50.6, 20], [40, 20]]", 10.6),
    ("stroke = [[45, -20], [45, 40]], width = 10.6", 10.6),
])
@pytest.mark.large
def test_grids_that_agree_on_the_wrong_thickness_do_not_settle(run_text, shape, thickness):
    report = run_text(WALL + f'region = [{{ material = "film", {shape} }}]', "--converge", 0.01)
    exact = 20 * 0.02 / ((100 - thickness) / 1000 + thickness / 1000 / 0.01)
    error = abs(report["heat_flow"]["warm"] - exact)
    assert error < 0.01 * exact and error < report["grid_error"]["heat_flow"]["warm"] + 1e-7


def test_a_shape_that_coarse_grids_miss_is_refined_until_it_shows(run_text):
    report = run_text(WALL + 'region = [{ name = "dot", material = "film", circle = [50, 10, 1] }]', "--converge", 0.01)
    assert report["warnings"] == [] and report["regions"]["dot"]["mean"] == approx(10)


@pytest.mark.large
def test_coarse_staircases_that_agree_by_chance_do_not_settle(run_text):
    scene = """
        domain = { unit = "mm", size = [100, 50], cells = 20, material = "wall" }
        materials = { wall.conductivity = 1, wool.conductivity = 0.06 }
        region = [{ material = "wool", polygon = [[76.7, 43.1], [66.1, 17.5], [84.2, 1.2], [99.4, 25.2]] }]
        boundary = [{ name = "in", side = "left", ambient = 20, h = 200 }, { side = "right", ambient = 0, h = 200 }]
        probe = [{ name = "near", at = [11, 19] }]
        run.until = "steady"
        """
    fine = run_text(scene, "--cells", 1600)["heat_flow"]["in"]
    assert run_text(scene, "--converge", 0.01)["heat_flow"]["in"] == approx(fine, rel=0.01)


def test_without_probes_the_peak_is_judged(run_text):
    report = run_text("""
        domain = { size = [1, 0.25], cells = 4, material = "slab" }
        materials.slab.conductivity = 1
        region = [{ rect = [0, 0, 1, 0.25], power_density = 8 }]
        boundary = [{ side = "left", temperature = 0 }, { side = "right", temperature = 1 }]
        run.until = "steady"
        """, "--converge", 0.01)
    assert report["temperature"]["max"] == approx(25 / 16, abs=0.01) and report["temperature"]["min"] < 0.02


def test_an_infinite_inflow_gets_no_estimate(run_text):
    report = run_text(WALL.replace('"right"', '"top"'), "--converge", 0.01)
    assert report["heat_flow_depends_on_grid"] and "only temperatures were judged" in report["warnings"][-1]
    assert all(report["grid_error"]["heat_flow"][name] is None for name in report["heat_flow_depends_on_grid"])


@pytest.mark.parametrize("degrees", [0, 20, 900])
def test_a_body_at_one_temperature_settles_on_the_third_grid(run_text, degrees):
    flags = [f"--set=boundary.{name}.temperature={degrees}" for name in ("warm", "cold")]
    assert run_text(WALL, "--converge", 0.001, *flags)["cells"] == [40, 8]


def test_a_layer_too_thin_for_any_grid_is_refused_at_once(hearth):
    (hearth.folder / "foil.toml").write_text(WALL + 'region = [{ material = "film", rect = [40, 0, 40.001, 20] }]')
    message = hearth.refusal("run", "foil.toml", "--converge", 0.01)
    assert "foil.toml:6" in message and "the layer of film, from 40 to 40.001 mm" in message


def test_readings_that_do_not_settle_fail_and_keep_the_finest_grid(hearth):
    (hearth.folder / "rod.toml").write_text("""
        domain = { size = [65536, 1], cells = 65536, material = "rod", initial = 0 }
        materials.rod = { conductivity = 1, density = 1, specific_heat = 1 }
        boundary = [{ name = "end", side = "left", temperature = 100 }]
        """)
    done = hearth("run", "rod.toml", "--until", 0, "--converge", 0.01, "-o", "rod.npy", status=1)
    assert "have not settled to 1%" in done.stderr and "too large" in done.stderr
    assert "1048576x16 cells" in done.stdout and (hearth.folder / "rod.npy").exists()


@pytest.mark.parametrize("flags, words", [
    (["--converge", "1"], "0.01 for 1%"), (["--converge", "1%"], "0.01 for 1%"), (["--converge", "0,01"], "decimal"),
    (["--converge", "0.01", "--steps", "5"], "excludes"),
])
def test_wrong_flags_are_refused(hearth, wall, flags, words):
    assert words in hearth.refusal("run", wall, *flags)
