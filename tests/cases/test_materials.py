"""Properties that follow the temperature, and melting, against closed forms and published runs."""
import math

import numpy as np
import pytest
from pytest import approx

GRIDS = pytest.mark.parametrize("grid", ["uniform", "fitted"])


def root_of(function, low, high):
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) * function(low) > 0 else (low, middle)
    return low


def bar(grid, material, more):
    """50 mm long and 1 mm high."""
    return f"""domain = {{ grid = "{grid}", unit = "mm", size = [50, 1], cells = 100, material = "m", initial = 20 }}
        materials.m = {{ {material} }}
        {more}"""


@GRIDS
@pytest.mark.parametrize("conductivity, potential", [
    ('"2 + 0.01*T"', lambda t: 2 * t + 0.005 * t * t),
    ('"1e-7*(T + 273.15)^3"', lambda t: 0.25e-7 * (t + 273.15) ** 4),
    ("[[100, 5], [100, 0.5]]", lambda t: 5 * t if t < 100 else 450 + 0.5 * t)])
def test_heat_flows_down_kirchhoffs_potential(run_text, grid, conductivity, potential):
    report = run_text(bar(grid, f"conductivity = {conductivity}", """probe = [{ name = "hot", at = [0, 0.5] }]
        boundary = [{ side = "left", flux = 2e4 }, { side = "right", temperature = 20 }]"""), "--until", "steady")
    hot = root_of(lambda t: potential(t) - potential(20) - 2e4 * 0.05, 20, 3000)
    assert report["probes"]["hot"] == approx(hot, abs=1e-3 * hot)


@GRIDS
def test_a_strip_on_silicon_follows_its_series(run_text, grid):
    report = run_text(f"""domain = {{ grid = "{grid}", unit = "mm", size = [4, 2], cells = 160, material = "m" }}
        materials.m.conductivity = "148*((T + 273.15)/300)^-1.3"
        boundary = [{{ side = "top", span = [0, 1], flux = 2e7 }}, {{ side = "bottom", temperature = 25 }}]
        probe = [{{ name = "strip", at = [0, 2] }}]""", "--until", "steady")
    wave = np.arange(1, 100_000) * math.pi / 0.004
    potential = 2e7 * (0.002 / 4 + (2 * np.sin(wave * 0.001) * np.tanh(wave * 0.002) / (0.004 * wave ** 2)).sum())
    kelvin = 300 * ((298.15 / 300) ** -0.3 - 0.3 * potential / (148 * 300)) ** (-1 / 0.3)
    assert report["probes"]["strip"] == approx(kelvin - 273.15, abs=0.2)


@pytest.mark.large
def test_a_moist_column_in_a_fire(run_text):
    report = run_text("""domain = { unit = "mm", size = [100, 100], cells = 50, material = "m" }
        boundary = [{ side = ["top", "right"], ambient = "20 + 345*log10(t/7.5 + 1)", h = 10, emissivity = 0.8 }]
        probe = [{ name = "centre", at = [0, 0] }, { name = "side", at = [100, 0] },
                 { name = "corner", at = [100, 100] }]
        [materials.m]
        conductivity = [[0, 1.5], [200, 0.7], [1000, 0.5]]
        density = 2400
        specific_heat = [[99.9, 1089], [100, 5790], [120, 1000]]""", "--until", 7200)
    assert report["probes"] == approx(dict(centre=272, side=1028, corner=1048), abs=3)


WAX = "conductivity = 0.2, density = 800, specific_heat = 2000, melts_at = 40, latent_heat = 2e5"


@GRIDS
@pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.4"), ("--set", "run.step=60")])
def test_a_front_moves_as_in_neumanns_solution(run_text, grid, flags):
    report = run_text(bar(grid, WAX, """boundary = [{ side = "left", temperature = 80 }]
        probe = [{ name = "liquid", at = [3, 0.5] }]"""), "--until", 600, "--precision", "single", *flags)
    depth = 2 * math.sqrt(0.2 / 1.6e6 * 600)
    pace = root_of(lambda x: math.exp(-x * x) * (0.4 / math.erf(x) - 0.2 / math.erfc(x)) - x * math.sqrt(math.pi),
                   0.01, 2)
    assert report["temperature"]["melted"] * 0.05 == approx(pace * depth, rel=0.005)
    assert report["probes"]["liquid"] == approx(80 - 40 * math.erf(0.003 / depth) / math.erf(pace), abs=0.5)
    assert report["precision"] == "double"


@GRIDS
@pytest.mark.parametrize("melts_at", ["40", "[35, 45]"])
@pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.5"), ("--set", "run.step=100")])
@pytest.mark.large
def test_melting_and_freezing_again_keeps_energy(run_text, grid, melts_at, flags):
    scene = f"""domain = {{ grid = "{grid}", unit = "mm", size = [8, 6], cells = 8, material = "m" }}
        materials.m = {{ {WAX.replace("= 40", "= " + melts_at).replace("2000", '"1900 + 5*T"')} }}
        region = [{{ circle = [3, 3, 1.7], material = "wood", power = [
            [0, 30], [400, 30], [400, -30], [800, -30], [800, 0]] }}]"""
    assert run_text(scene, "--until", 400, *flags)["temperature"]["melted"] > 0.3
    run_text(scene, "--until", 800, "-o", "end.npy", *flags)
    rested = run_text(scene, "--until", "steady", "--set", "domain.initial=end.npy", "--set", "run.start=900")
    # 10⁻⁹ of the 12 kJ that came and went would warm it by this much.
    assert rested["temperature"] == approx(dict(min=20, mean=20, max=20, melted=0), abs=1.6e-7)


@GRIDS
def test_ice_and_water_settle_where_their_heat_says(run_text, grid):
    report = run_text(f"""domain = {{ grid = "{grid}", unit = "mm", size = [20, 10], cells = 20, material = "water" }}
        region = [{{ name = "ice", rect = [0, 0, 10, 10], material = "melting ice", initial = -10 }}]
        """, "--until", "steady")
    assert report["regions"]["ice"]["melted"] == approx((998 * 4182 * 20 - 917 * 2050 * 10) / (917 * 334e3), abs=1e-5)
    assert report["temperature"]["max"] == approx(0, abs=1e-4)


@GRIDS
def test_a_saved_field_resumes_half_melted(run_text, grid):
    scene = bar(grid, WAX, 'boundary = [{ side = "left", temperature = 80 }]\nrun.step = 10')
    run_text(scene, "--until", 50, "-o", "half.npy")
    resumed = run_text(scene, "--until", 100, "--set", "domain.initial=half.npy", "--set", "run.start=50")
    assert resumed["temperature"] == approx(run_text(scene, "--until", 100)["temperature"], abs=1e-6)


@pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.01"), ("--set", "run.step=50")])
def test_no_step_jumps_over_a_narrow_peak(run_text, flags):
    material = 'conductivity = 1, density = 1000, specific_heat = "1000 + 1e6*exp(-((T - 53.3)/0.02)^2)"'
    report = run_text(bar("uniform", material, "region = [{ rect = [0, 0, 50, 1], power_density = 1e6 }]"),
                      "--until", 100, *flags)
    assert report["temperature"]["mean"] == approx(120 - 20 * math.sqrt(math.pi), abs=1e-3)


def test_eurocode_steel_stores_the_standards_heat(run_text):
    heat = (425 * 580 + 0.773 * (600 ** 2 - 20 ** 2) / 2 - 1.69e-3 * (600 ** 3 - 20 ** 3) / 3
            + 2.22e-6 * (600 ** 4 - 20 ** 4) / 4
            + 666 * 135 + 13002 * math.log(138 / 3) + 545 * 165 + 17820 * math.log(169 / 4) + 650 * 100)
    report = run_text(f"""domain = {{ size = [1, 1], cells = 2, material = "eurocode steel" }}
        region = [{{ rect = [0, 0, 1, 1], power = {7850 * heat} }}]""", "--until", 1)
    assert report["temperature"]["mean"] == approx(1000, abs=0.03)


def test_a_wall_that_follows_the_temperature_radiates(run_text):
    scene = """domain = { unit = "mm", size = [30, 200], cells = 15, material = "m" }
        region = [{ rect = [10, 0, 20, 200], material = "still air" }]
        boundary = [{ name = "hot", side = "left", temperature = 500 }, { side = "right", temperature = 20 }]
        radiation = {}
        materials.m.conductivity = """
    # Each wall stays on one side of the jump.
    stepped = run_text(scene + "[[300, 2], [300, 4]]", "--until", "steady")
    apart = run_text(scene.replace("region = [", 'region = [{ rect = [0, 0, 10, 200], material = "n" }, ')
                     + "2\nmaterials.n.conductivity = 4", "--until", "steady")
    assert stepped["heat_flow"]["hot"] == approx(apart["heat_flow"]["hot"], rel=1e-6)


@pytest.mark.parametrize("until", ["steady", 100])
def test_a_property_that_turns_negative_ends_the_run(hearth, backend, until):
    (hearth.folder / "s.toml").write_text(bar(
        "uniform", 'conductivity = "5 - 0.01*T", density = 10, specific_heat = 100',
        'boundary = [{ side = "left", flux = 4e4 }, { side = "right", temperature = 20 }]'))
    failed = hearth("run", "s.toml", "--backend", backend, "--until", until, status=1)
    assert "materials.m.conductivity is not a number above 0 at 500 °C" in failed.stderr and failed.stdout == ""


@pytest.mark.parametrize("material, words", [
    ("conductivity = [[100, 1], [50, 2]]", "temperatures must rise"),
    ("conductivity = [[0, 1], [50, -2]]", "above 0"),
    ('conductivity = "1 + t"', "may name only T, not t"),
    ('conductivity = "-1 - T^2"', "not above 0 at any temperature"),
    ('conductivity = "2 + sin(1000*T)"', "changes too often"),
    ("conductivity = 1, melts_at = 40", "latent_heat: is needed"),
    ("conductivity = 1, melts_at = [40, 30], latent_heat = 1", "rising")])
def test_a_material_without_a_meaning_is_refused(hearth, material, words):
    (hearth.folder / "s.toml").write_text(bar("uniform", material, 'run.until = "steady"'))
    assert words in hearth.refusal("run", "s.toml")


def test_flow_names_the_material_that_it_cannot_take(hearth):
    assert '"melting ice" melts' in hearth.refusal("run", "pot-of-water", "--set", "region.1.material=melting ice")
