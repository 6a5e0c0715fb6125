"""Published and closed-form answers, on both back ends. docs/validation.md names the sources."""
import math
from pathlib import Path

import numpy
import pytest
from pytest import approx

HERE = Path(__file__).parent

COLUMN = [  # from the top down, and from the cold side to the middle
    [9.7, 13.4, 14.7, 15.1],
    [5.3, 8.6, 10.3, 10.8],
    [3.2, 5.6, 7.0, 7.5],
    [2.0, 3.6, 4.7, 5.0],
    [1.3, 2.3, 3.0, 3.2],
    [0.7, 1.4, 1.8, 1.9],
    [0.3, 0.6, 0.8, 0.9],
]
ROOF = dict(A=7.1, B=0.8, C=7.9, D=6.3, E=0.8, F=16.4, G=16.3, H=16.8, I=18.3)


@pytest.fixture
def solve(hearth, backend):
    return lambda scene, *flags: hearth.report(HERE / scene, "--backend", backend, *flags)


@pytest.mark.parametrize("sweeps", [100, 10000])
def test_steps_are_jacobi_sweeps(solve, tmp_path, sweeps):
    room = numpy.full((100, 100), 20.0)
    room[1:-1, 1:-1] = 0
    room[-1, 30:71] = 100
    for _ in range(sweeps):
        room[1:-1, 1:-1] = (room[:-2, 1:-1] + room[2:, 1:-1] + room[1:-1, :-2] + room[1:-1, 2:]) / 4
    solve("jacobi.toml", "--steps", sweeps, "-o", "room.npy")
    assert numpy.abs(numpy.load(tmp_path / "room.npy") - room[1:-1, 1:-1]).max() < 1e-10


def test_fireplace_follows_its_fourier_series(solve):
    def series(x, y):
        wave = numpy.arange(1, 200) * math.pi / 10
        share = 2 * (numpy.cos(3 * wave) - numpy.cos(7 * wave)) / (10 * wave)
        return 20 + 80 * (share * numpy.sin(wave * x) * numpy.sinh(wave * y) / numpy.sinh(wave * 10)).sum()

    expected = dict(hearth=series(5, 9), centre=series(5, 5), aside=series(2.5, 7.5))
    assert solve("fireplace.toml")["probes"] == approx(expected, abs=0.01)


def test_fin_follows_its_closed_form(solve):
    decay = math.sqrt(50 / (200 * 0.002))
    watts = 200 * 0.002 * 0.02 * decay * 75 * math.tanh(decay * 0.1)
    report = solve("fin.toml")
    assert report["probes"]["tip"] == approx(25 + 75 / math.cosh(decay * 0.1), abs=0.01)
    assert report["heat_flow"] == approx(dict(base=watts, faces=-watts), abs=0.005)


def test_pipe_is_three_resistances_in_series(solve):
    watts = 60 * 2 * math.pi / (1 / (50 * 0.02) + math.log(50 / 20) + 1 / (10 * 0.05))
    assert solve("pipe.toml")["heat_flow"] == approx(dict(water=watts, air=-watts), abs=0.9)


def test_tank_is_three_spherical_resistances_in_series(solve):
    watts = 80 * 4 * math.pi / (1 / (5 * 0.3**2) + (1 / 0.3 - 1 / 0.4) / 0.04 + 1 / (2 * 0.4**2))
    assert solve("tank.toml")["heat_flow"] == approx(dict(water=watts, air=-watts), abs=0.05)


@pytest.mark.parametrize("until, flags", [("steady", []), (20, []), (20, ["--set", "run.step=1"])])
@pytest.mark.large
def test_winding_follows_its_double_fourier_series(solve, until, flags):
    def series(x, y):
        m, n = numpy.ogrid[1:1000:2, 1:1000:2]
        stiffness = math.pi**2 * (24 * (m / 0.08)**2 + 1.5 * (n / 0.02)**2)
        grown = 1 if until == "steady" else 1 - numpy.exp(-stiffness * until / (4000 * 500))
        modes = numpy.sin(m * math.pi * x / 80) * numpy.sin(n * math.pi * y / 20)
        return 40 + (16 * 2e6 / (math.pi**2 * m * n * stiffness) * grown * modes).sum()

    expected = dict(centre=series(40, 10), along=series(10, 10), across=series(40, 5))
    assert solve("winding.toml", "--until", until, *flags)["probes"] == approx(expected, abs=0.02)


def test_cartridge_jumps_at_its_joint(solve):
    per_radian = 30 / 0.01 / (2 * math.pi)  # W/m
    skin = 30 + per_radian / (4000 * 0.008)
    joint = skin + per_radian * (math.log(8 / 5) / 15 + 5e-4 / 0.005)  # on the core's side
    report = solve("cartridge.toml")
    assert report["probes"] == approx(dict(axis=joint + per_radian / (2 * 4), joint=joint, skin=skin), abs=0.01)
    assert report["heat_flow"] == approx(dict(core=30, water=-30))


def test_bush_has_the_true_area_of_its_joint(solve):
    watts = 50 * 2 * math.pi / (math.log(15 / 10) / 60 + 1e-3 / 0.015 + math.log(30 / 15) / 160)
    assert solve("bush.toml")["heat_flow"] == approx(dict(bore=watts, outside=-watts), abs=4)


def test_nafems_t2(solve):
    assert solve("nafems-t2.toml")["probes"]["end"] == approx(927 - 273.15, abs=0.1)


@pytest.mark.parametrize("flags", [[], ["--set", "run.step=1"], ["--set", "run.step=0.02"]])
def test_nafems_t3(solve, flags):
    assert solve("nafems-t3.toml", *flags)["probes"]["x80"] == approx(36.6, abs=0.1)


def test_nafems_t4(solve):
    assert solve("nafems-t4.toml")["probes"]["E"] == approx(18.25, abs=0.05)


def test_iso_10211_case_1(solve, tmp_path):
    expected = {f"{0.25 * (x + 1)}, {1.75 - 0.25 * y}": value
                for y, row in enumerate(COLUMN) for x, value in enumerate(row)}
    scene = tmp_path / "column.toml"
    scene.write_text((HERE / "iso-10211-1.toml").read_text()
                     + "".join(f'[[probe]]\nname = "{place}"\nat = [{place}]\n' for place in expected))
    assert solve(scene)["probes"] == approx(expected, abs=0.1)


@pytest.mark.parametrize("until", ["steady", 86400])
@pytest.mark.large
def test_iso_10211_case_2(solve, until):
    report = solve("iso-10211-2.toml", "--until", until)
    assert report["probes"] == approx(ROOF, abs=0.1)
    assert report["heat_flow"] == approx(dict(inside=9.5, outside=-9.5), abs=0.1)
    assert report["steps"] < 100  # a day is 150 million explicit ones
