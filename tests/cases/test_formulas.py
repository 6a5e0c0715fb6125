"""Values that follow the place or the temperature, and a run's peaks and energies, against closed forms."""
import math

import numpy as np
import pytest
from pytest import approx

STEPS = pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.02")])
CAPACITY = 8960 * 385


@pytest.fixture(params=["uniform", "fitted"])
def square(request, run_text):
    """A metre square of unit properties, with a probe in its middle."""
    def run(text, *flags):
        return run_text(f"""
        domain = {{ grid = "{request.param}", size = [1, 1], cells = 40, material = "m", initial = 0 }}
            materials.m = {{ conductivity = 1, density = 100, specific_heat = 1 }}
            probe = [{{ name = "middle", at = [0.5, 0.5] }}]
            {text}""", *flags)
    return run


@pytest.fixture(params=["uniform", "fitted"])
def lump(request, run_text):
    """A centimetre cube of copper at 20 °C."""
    def run(text, *flags):
        return run_text(f"""{text}
            [domain]
            grid = "{request.param}"
            unit = "mm"
            size = [10, 10]
            thickness = 10
            cells = 2
            material = "copper" """, *flags)
    return run


@pytest.mark.parametrize("condition", ['temperature = "sin(pi*x)"', 'flux = "pi*sin(pi*x)/tanh(pi)"',
                                       'ambient = "(1 + pi/tanh(pi)/5)*sin(pi*x)", h = 5'])
def test_an_edge_follows_x(square, condition):
    report = square(f'boundary = [{{ side = "all", temperature = 0 }}, {{ name = "top", side = "top", {condition} }}]',
                    "--until", "steady")
    assert report["probes"]["middle"] == approx(math.sinh(math.pi / 2) / math.sinh(math.pi), abs=3e-4)
    assert report["heat_flow"]["top"] == approx(2 / math.tanh(math.pi), rel=0.003)
    assert report["heat_flow_depends_on_grid"] == []


def test_a_power_density_follows_the_place(square):
    report = square("""boundary = [{ side = "all", temperature = 0 }]
        region = [{ name = "q", rect = [0, 0, 1, 1], power_density = "2*pi^2*sin(pi*x)*sin(pi*y)" }]
        """, "--until", "steady")
    assert report["probes"]["middle"] == approx(1, abs=0.002)
    assert report["heat_flow"]["q"] == approx(8, rel=0.002) and abs(report["imbalance"]) < 1e-9


@STEPS
def test_a_starting_wave_decays(square, flags):
    report = square('region = [{ rect = [0, 0, 1, 1], initial = "cos(2*pi*x)" }]', "--until", 2, *flags)
    assert report["probes"]["middle"] == approx(-math.exp(-0.08 * math.pi ** 2), abs=0.003)


@pytest.mark.parametrize("flags", [(), ("--set", "run.step=3")])
@pytest.mark.large
def test_a_short_pulse_in_a_formula_of_the_place_is_delivered(square, flags):
    report = square('region = [{ rect = [0, 0, 1, 1], power_density = "7.1 < t < 7.101 ? 2e5*x : 0" }]',
                    "--until", 20, *flags)
    assert report["temperature"]["mean"] == approx(1, rel=1e-3)


@pytest.mark.large
def test_a_spot_that_passes_by_is_not_missed(square):
    report = square('boundary = [{ side = "top", flux = "100*exp(-((x + 20 - t)/0.2)^2)" }]', "--until", 40)
    assert report["temperature"]["mean"] == approx(0.2 * math.sqrt(math.pi), rel=1e-3)


def test_joule_heat_rises_with_the_temperature(lump):
    report = lump('region = [{ rect = [0, 0, 10, 10], power_density = "2e6*(0.92 + 0.004*T)" }]', "--until", 100)
    assert report["temperature"]["mean"] == approx(20 + 250 * math.expm1(8e5 / CAPACITY), abs=0.03)


def test_a_sink_that_follows_the_temperature_ties_an_insulated_body(lump):
    report = lump('region = [{ rect = [0, 0, 10, 10], power_density = "4e4*(37 - T) + 2e4" }]', "--until", "steady")
    assert report["temperature"]["mean"] == approx(37.5)


def test_a_source_that_runs_away_has_no_steady_state(hearth, backend):
    (hearth.folder / "s.toml").write_text("""domain = { size = [1, 0.1], cells = 50, material = "glass" }
        boundary = [{ side = ["left", "right"], temperature = 0 }]
        region = [{ rect = [0, 0, 1, 1], power_density = "3*exp(T)" }]
        probe = [{ name = "middle", at = [0.5, 0] }]""")
    flags = ("s.toml", "--backend", backend, "--until", "steady", "--set", "domain.initial=0")
    # Bratu's problem has a solution up to 3.51.
    assert hearth.report(*flags)["probes"]["middle"] == approx(0.6401, abs=0.002)
    assert "runs away" in hearth("run", *flags, "--set", "region.0.power_density=4*exp(T)", status=1).stderr


def test_natural_convection_sets_its_own_h(lump):
    report = lump("""region = [{ rect = [0, 0, 10, 10], power = 0.1 }]
        boundary = [{ side = "all", ambient = 20, h = "1.31*abs(T - 20)^(1/3)" }]""", "--until", "steady")
    assert report["temperature"]["mean"] == approx(20 + (0.1 / 4e-4 / 1.31) ** 0.75, abs=0.005)


@STEPS
def test_h_follows_the_clock(lump, flags):
    report = lump('boundary = [{ side = "all", ambient = 120, h = [[10, 0], [10, 40], [30, 40], [50, 0]] }]',
                  "--until", 60, *flags)
    assert report["temperature"]["mean"] == approx(120 - 100 * math.exp(-1200 * 400 / CAPACITY), abs=0.02)


def test_a_plate_radiates_from_both_faces(lump):
    report = lump("region = [{ rect = [0, 0, 10, 10], power = 1 }]", "--until", "steady",
                  "--set", "domain.faces={ ambient = 20, emissivity = 0.8 }")
    assert report["temperature"]["mean"] + 273.15 == approx((293.15 ** 4 + 1 / (2e-4 * 0.8 * 5.670374419e-8)) ** 0.25)
    assert report["heat_flow"]["faces"] == approx(-1)


@pytest.mark.parametrize("setting, status, words", [
    ("boundary.0.ambient=T", 2, "may name only t, x, y, not T"), ("region.0.power=x", 2, "may name only t, not x"),
    ("region.0.initial=t", 2, "may name only x, y, not t"), ("boundary.0.h=5 - t", 1, "h is below 0"),
    ("boundary.0.h=T - 30", 1, "h below 0"), ("boundary.0.ambient=sqrt(x - 0.5)", 1, "has no value somewhere")])
def test_a_formula_without_a_meaning_says_so(hearth, setting, status, words):
    (hearth.folder / "s.toml").write_text("""domain = { size = [1, 1], cells = 4, material = "glass" }
        boundary = [{ side = "all", ambient = 20, h = 10 }]
        region = [{ rect = [0, 0, 1, 1], power = 1 }]""")
    assert words in hearth("run", "s.toml", "--until", 10, "--set", setting, status=status).stderr


@pytest.mark.parametrize("flags", [(), ("--set", "run.step=0.01"), ("--history", "h.csv", "--every", 300)])
def test_a_peak_long_before_the_end_is_found(lump, flags):
    until = 20 if "run.step=0.01" in flags else 5000
    report = lump("""region = [{ name = "chip", rect = [0, 0, 10, 10], power = "3 < t < 5 ? 10 : 0" }]
        boundary = [{ name = "air", side = "all", ambient = 20, h = 50 }]
        probe = [{ name = "middle", at = [5, 5] }]""", "--until", until, "--peaks", *flags)
    peak = approx(dict(temperature=20 - 10 / 0.02 * np.expm1(-2 * 0.02 / (1e-6 * CAPACITY)), time=5), abs=0.02)
    assert report["peaks"] == dict(body=peak, probes=dict(middle=peak), regions=dict(chip=peak))
    stored = 1e-6 * CAPACITY * (report["temperature"]["mean"] - 20)
    assert report["energy"] == approx(dict(chip=20, air=stored - 20), abs=1e-5)
