"""The fitted grid, against closed forms and published details."""
import math
import random
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from test_published import ROOF

HERE = Path(__file__).parent


def fitted(size, cells, material, text, more=""):
    return f"""
        domain = {{ grid = "fitted", unit = "mm", size = {size}, cells = {cells}, material = "{material}"{more} }}
        run.until = "steady"
        {text}"""


@pytest.mark.parametrize("flags", [("--cells", 100), ("--cells", 10, "--converge", 0.001)])
def test_the_roof_of_iso_10211(hearth, backend, flags):
    report = hearth.report(HERE / "iso-10211-2.toml", "--backend", backend, "--set", "domain.grid=fitted", *flags)
    assert report["probes"] == approx(ROOF, abs=0.1) and report["heat_flow"]["inside"] == approx(9.5, abs=0.1)


def test_the_frame_of_iso_10077(hearth, backend):
    junction = hearth.report(HERE / "window-frame.toml", "--backend", backend)["junction"]
    assert junction["coupling"] == approx(0.285, abs=0.0005)
    assert junction["u"]["0"] == approx(1 / (0.17 + 0.024 / 0.035))


@pytest.mark.parametrize("cells", [60, 120, 240])
def test_a_balcony_keeps_its_foil_on_any_grid(hearth, backend, cells):
    report = hearth.report(HERE / "balcony.toml", "--backend", backend, "--cells", cells)
    assert report["junction"]["psi"] == approx(0.369, abs=0.005)
    assert report["junction"]["f_rsi"] == approx(0.9258, abs=0.002)
    assert report["warnings"] == []


def test_an_outside_corner_of_two_insulated_walls(run_text):
    scene = fitted([1550, 1550], 100, "foam", """materials = { foam.conductivity = 0.035, block.conductivity = 1.05 }
        boundary = [{ name = "out", side = ["left", "bottom"], ambient = -10, resistance = 0.04 }]
        region = [{ rect = [80, 120, 1550, 1550], material = "block" },
                  { rect = [280, 320, 1550, 1550], material = "plaster" },
                  { name = "in", rect = [295, 335, 1550, 1550], ambient = 20, resistance = 0.13 }]
        junction = { inside = "in", outside = "out" }""")
    assert run_text(scene)["junction"]["coupling"] == approx(0.9108, abs=0.001)
    mould = run_text(scene, "--set", "region.in.resistance=0.25")
    assert mould["junction"]["f_rsi"] == approx(0.8574, abs=0.002) and mould["surfaces"]["in"]["min_at"] == [295, 335]


def test_copper_on_a_board_follows_its_series(run_text):
    report = run_text(fitted([100, 1.635], 100, "fr4", """materials.foil.conductivity = 390
        region = [{ rect = [0, 1.6, 100, 1.635], material = "foil" }, { rect = [24.7, 1.6, 35.3, 1.635], power = 5 }]
        boundary = [{ side = ["top", "bottom"], ambient = 25, h = 10 }]
        probe = [{ name = "heater", at = [30, 1.635] }]""", ", thickness = 100"))
    wave = np.arange(0, 20_000) * math.pi / 0.1 + 1e-9
    source = 5 / (0.0106 * 0.1) * (np.sin(wave * 0.0353) - np.sin(wave * 0.0247)) / (0.1 * wave)
    source *= np.where(wave > 1, 2, 1)
    slab, damping = 0.3 * wave, np.tanh(wave * 0.0016)
    admittance = 10 + 390 * 35e-6 * wave ** 2 + slab * (10 + slab * damping) / (slab + 10 * damping)
    assert report["probes"]["heater"] == approx(25 + (source / admittance * np.cos(wave * 0.03)).sum(), abs=0.1)


@pytest.mark.parametrize("thickness", [3.2, 0.01])
def test_a_thin_ring_conducts_truly_along_and_across(run_text, thickness):
    rings = f"""region = [{{ name = "outer", rect = [0, 0, 100, 100], OUTER }},
        {{ circle = [0, 0, 98], material = "m" }},
        {{ circle = [0, 0, {80 + thickness}], material = "ring" }}, {{ circle = [0, 0, 80], material = "m" }},
        {{ circle = [0, 0, 30], INNER }}]
        materials.m.conductivity = 1
        """
    ring, whole = math.log(1 + thickness / 80), math.log(98 / 30)
    insulated = rings.replace("OUTER", "flux = 0").replace("INNER", "flux = 0")
    along = run_text(fitted([100, 100], 40, "m", insulated + """materials.ring.conductivity = 1e4
        boundary = [{ name = "hot", side = "left", temperature = 1 }, { side = "bottom", temperature = 0 }]"""))
    assert along["heat_flow"]["hot"] == approx((whole + 9999 * ring) / (math.pi / 2), rel=0.001)
    held = rings.replace("OUTER", "temperature = 1").replace("INNER", "temperature = 0")
    across = run_text(fitted([100, 100], 40, "m", held + "materials.ring.conductivity = 1e-4"))
    assert across["heat_flow"]["outer"] == approx(math.pi / 2 / (whole + 9999 * ring), rel=0.001)


def test_a_slanted_sheet_carries_its_heat(run_text):
    report = run_text(fitted([100, 100], 25, "mineral wool", """
        region = [{ stroke = [[-10, 20], [110, 89.282]], width = 1.5, material = "steel" }]
        boundary = [{ name = "hot", side = "left", temperature = 20 }, { side = "right", temperature = 0 }]"""))
    assert report["heat_flow"]["hot"] == approx(13.75, abs=0.05)


def test_a_sphere_in_a_shell_with_a_contact(run_text):
    report = run_text(fitted([30, 60], 60, "glass", """contact = [{ between = ["core"], resistance = 0.002 }]
        region = [{ rect = [0, 0, 30, 60], ambient = 20, h = 50 }, { circle = [0, 30, 25], material = "glass" },
                  { name = "core", circle = [0, 30, 10], material = "stainless steel", power = 5 }]
        probe = [{ name = "centre", at = [0, 30] }, { name = "skin", at = [15, 50] }]
        """, ', geometry = "axisymmetric"'))
    skin = 20 + 5 / (4 * math.pi * 50 * 0.025 ** 2)
    centre = skin + 5 / (4 * math.pi) * (1 / 0.01 - 1 / 0.025 + 0.002 / 0.01 ** 2 + 1 / (2 * 15 * 0.01))
    assert report["probes"] == approx(dict(centre=centre, skin=skin), abs=0.05)


def test_a_periodic_wall_reports_the_heat_through_its_held_face(run_text):
    report = run_text("""domain = { grid = "fitted", size = [1, 0.02], cells = 50, material = "brick", initial = 0 }
        boundary = [{ name = "face", side = "left", temperature = "sin(2*pi*t/86400)" }]""", "--until", 8 * 86400)
    assert report["heat_flow"]["face"] == approx(0.02 * math.sqrt(0.7 * 1900 * 840 * math.pi / 86400), rel=0.005)


def test_a_heater_that_is_a_point_or_a_line_gives_its_watts(run_text):
    report = run_text(fitted([10, 10], 10, "steel", """boundary = [{ name = "sink", side = "left", temperature = 0 }]
        region = [{ rect = [5, 5, 5, 5], power = 1 }, { rect = [2, 10, 8, 10], power = 2 }]"""))
    assert report["heat_flow"]["sink"] == approx(-3) and report["warnings"] == []


def random_shapes(generator, count, snap=None):
    def point():
        near = [generator.uniform(-5, 105), generator.uniform(-5, 65)]
        return [round(at / snap) * snap + generator.choice([0, 0, 1e-4, 1e-7, -1e-9]) for at in near] if snap else near

    shapes = [lambda: f"polygon = {[point() for _ in range(generator.randrange(3, 6))]}",
              lambda: f"circle = {point() + [generator.choice([2, 5, 10, 25])]}",
              lambda: f"stroke = {[point() for _ in range(generator.randrange(2, 4))]}, "
                      f"width = {generator.choice([0.05, 1, 5])}"]
    return ", ".join(f'{{ {generator.choice(shapes)()}, material = "m{generator.randrange(4)}" }}'
                     for _ in range(count))


@pytest.mark.parametrize("seed", range(12))
def test_outlines_that_all_but_coincide_leave_a_straight_field_exact(run_text, seed):
    generator = random.Random(seed)
    report = run_text(fitted([100, 60], generator.choice([2, 10, 20]), "m0", f"""
        region = [{random_shapes(generator, 12, 5)}]
        materials = {{ {", ".join(f"m{n}.conductivity = {{ x = 1, y = {10 ** n} }}" for n in range(4))} }}
        boundary = [{{ side = "left", temperature = 0 }}, {{ name = "hot", side = "right", temperature = 100 }}]
        probe = [{{ name = "a", at = [37.1, 25] }}]"""))
    assert report["probes"]["a"] == approx(37.1, abs=1e-4) and report["heat_flow"]["hot"] == approx(60, rel=1e-5)


def random_wall(seed):
    generator = random.Random(seed)
    return fitted([100, 60], 20, "m0", f"""region = [{random_shapes(generator, 4)}]
        materials = {{ m0.conductivity = 0.5, m1.conductivity = 0.04, m2.conductivity = 2, m3.conductivity = 50 }}
        boundary = [{{ side = "left", ambient = 0, h = 25 }}, {{ name = "in", side = "right", ambient = 20, h = 8 }}]
        probe = [{{ name = "a", at = [{generator.uniform(5, 95)}, {generator.uniform(5, 55)}] }}]""")


@pytest.mark.large
def test_random_walls_converge_faster_than_first_order_and_know_their_error(run_text):
    orders, ratios = [], []
    for seed in range(10):
        coarse, fine, finest = (run_text(random_wall(seed), "--cells", cells)["heat_flow"]["in"]
                                for cells in (20, 80, 640))
        orders.append(math.log((coarse - finest) / (fine - finest), 4))
        settled = run_text(random_wall(seed), "--converge", 0.01)
        ratios.append(settled["grid_error"]["heat_flow"]["in"] / abs(settled["heat_flow"]["in"] - finest))
    assert np.median(orders) > 1.3 and min(orders) > 1
    assert sum(1 / 3 < ratio < 3 for ratio in ratios) >= 9


def test_a_field_is_saved_with_its_coordinates(run_text, hearth, tmp_path):
    run_text(fitted([10, 3.3], 10, "glass", """region = [{ rect = [4, 0, 4.01, 3.3], material = "glass" }]
        boundary = [{ side = "left", temperature = 0 }, { side = "right", temperature = 10 }]"""), "-o", "f.npz")
    field = np.load(tmp_path / "f.npz")
    assert field["temperature"] == approx(np.tile(1000 * field["x"], (len(field["y"]), 1)), abs=1e-5)
    assert {0, 4, 4.01, 10} < set(np.round(1000 * field["x_edges"], 9)) and field["y_edges"][-1] == approx(0.0033)
    assert np.diff(field["x_edges"]).max() <= 0.001 + 1e-12 and not field["material"].any()
    for name in ("f.csv", "f.vti"):
        assert "Use .npz or .vtr" in hearth.refusal("run", "scene.toml", "-o", name)


@pytest.mark.parametrize("scene, flags, words", [
    ("rising-air", (), "flow: needs the uniform grid"), ("vacuum-flask", (), "between surfaces needs the uniform grid"),
    ("thermal-bridge", ("--cells", 200_000), "GB are free")])
def test_what_cannot_be_fitted_is_refused_by_name(hearth, scene, flags, words):
    assert words in hearth.refusal("run", scene, "--set", "domain.grid=fitted", *flags)


def test_the_uniform_grid_names_the_remedy_for_a_thin_layer(hearth):
    warnings = hearth.report(HERE / "balcony.toml", "--set", "domain.grid=uniform")["warnings"]
    assert warnings and all('grid = "fitted"' in warning for warning in warnings)
