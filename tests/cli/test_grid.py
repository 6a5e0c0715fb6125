"""What the grid does to a drawing: it keeps the drawing's totals, or a warning names what it changed."""
import math
import random
import re

import numpy as np
import pytest
from PIL import Image
from pytest import approx

WOOL = 'domain = { unit = "mm", size = [100, 100], cells = 50, material = "mineral wool" }\n'
BAR = 'domain = { unit = "mm", size = [60, 10], cells = 60, material = "copper" }\n'


def report_of(hearth, text, *arguments):
    (hearth.folder / "scene.toml").write_text(text)
    return hearth.report("scene.toml", *(arguments or ["--until", 0]))


def warnings_of(hearth, *regions):
    return report_of(hearth, WOOL + "region = [" + ", ".join(f"{{ {each} }}" for each in regions) + "]")["warnings"]


def steel(shape):
    return f'name = "it", material = "steel", {shape}'


@pytest.mark.parametrize("shape, words", [
    ("stroke = [[-10, 20], [110, 89]], width = 1.5", "broken"),
    ("stroke = [[-10, 20], [110, 89]], width = 0.05", "broken"),
    ("stroke = [[1, 1], [99, 99]], width = 2", "broken"),  # every cell meets the next at a corner
    ("polygon = [[0, 20], [100, 70], [100, 71.5], [0, 21.5]]", "broken"),
    ("polygon = [[0, 0], [40, 0], [40, 20.2], [100, 20.2], [100, 20.8], [40, 20.8], [40, 90], [0, 90]]", "broken"),
    ("polygon = [[0, 0], [90, 0], [90, 40.2], [9, 40.2], [9, 40.8], [90, 40.8], [90, 90], [0, 90]]", "gap"),
    ("stroke = [[0, 21], [100, 21]], width = 1.2", "larger"),
    ("stroke = [[0, 21], [100, 21]], width = 3.5", "smaller"),
    ("circle = [51, 51, 1.8]", "smaller"),
])
def test_a_shape_that_the_grid_changes_is_named(hearth, shape, words):
    [warning] = warnings_of(hearth, steel(shape))
    assert 'region "it"' in warning and words in warning


@pytest.mark.parametrize("wall, bore", [
    ("circle = [50, 50, 30]", "circle = [50, 50, 29]"),
    ("stroke = [[0, 20], [100, 80]], width = 20", "stroke = [[0, 20], [100, 80]], width = 18"),
])
def test_a_thin_wall_that_is_left_between_two_shapes_is_named(hearth, wall, bore):
    [warning] = warnings_of(hearth, steel(wall), f'material = "water", {bore}')
    assert 'leave of region "it" is broken' in warning


@pytest.mark.parametrize("pixels, dark, words", [
    (50, lambda x, y: x == y, "broken"),
    (400, lambda x, y: abs(y - x / 2 - 50) < 2, "broken"),
    (400, lambda x, y: (abs(y - 200) < 24) & (abs(y - 200) > 1), "gap"),
])
def test_a_picture_that_the_grid_changes_is_named(hearth, pixels, dark, words):
    Image.fromarray(~dark(*np.indices((pixels, pixels)))).save(hearth.folder / "mask.png")
    [warning] = warnings_of(hearth, steel('image = "mask.png"'))
    assert 'region "it"' in warning and words in warning


def test_ordinary_drawing_and_painting_raise_no_alarm(hearth):
    star = [[50 + r * math.sin(n * math.pi / 5), 50 + r * math.cos(n * math.pi / 5)]
            for n, r in enumerate([45, 17] * 5)]
    for shape in [f"polygon = {star}", "polygon = [[5, 7], [93, 21], [80, 55]]", "circle = [50, 50, 50]"]:
        assert warnings_of(hearth, steel(shape)) == []

    generator = random.Random(1)
    strokes = []
    for _ in range(300):
        points = [[generator.uniform(10, 90), generator.uniform(10, 90)]]
        for _ in range(generator.choice([0, 1, 20])):
            points.append([place + generator.uniform(-5, 5) for place in points[-1]])
        material = generator.choice(["steel", "water"])
        strokes.append(f'stroke = {points}, width = {generator.uniform(6, 20)}, material = "{material}"')
    assert warnings_of(hearth, *strokes) == []


def slanted_sheet(hearth, degrees, width, kind="stroke", cells=100, around=1e-6):
    """The share of its heat flow that a sheet from wall to wall loses, and the warnings. A cell is 1 m by default."""
    rise, half = 100 * math.tan(math.radians(degrees)), width / 2 / math.cos(math.radians(degrees))
    corners = [[0, 10.3 - half], [100, 10.3 + rise - half], [100, 10.3 + rise + half], [0, 10.3 + half]]
    shape = {"stroke": f"stroke = [[-100, {10.3 - rise}], [200, {10.3 + 2 * rise}]], width = {width}",
             "polygon": f"polygon = {corners}"}
    report = report_of(hearth, f"""domain = {{ size = [100, 120], cells = {cells}, material = "around" }}
        materials = {{ around.conductivity = {around}, sheet.conductivity = 1 }}
        region = [{{ name = "it", material = "sheet", {shape[kind]} }}]
        boundary = [{{ name = "hot", side = "left", temperature = 1 }}, {{ side = "right", temperature = 0 }}]""",
                       "--until", "steady")
    return 1 - report["heat_flow"]["hot"] / (width / math.hypot(100, rise)), report["warnings"]


@pytest.mark.parametrize("kind", ["stroke", "polygon"])
@pytest.mark.parametrize("degrees, width", [(4, 1.4), (12, 1.4), (25, 1.6), (38, 1.45), (17, 2.6), (35, 4.5)])
@pytest.mark.large
def test_a_thin_slanted_conductor_is_named_with_its_loss_and_a_remedy_that_works(hearth, degrees, width, kind):
    loss, [warning] = slanted_sheet(hearth, degrees, width, kind)
    percent, cells = map(int, re.findall(r'"it" conducts about (\d+)% too little.*cells = (\d+)', warning)[0])
    assert loss > 0.1 and percent == approx(100 * loss, abs=10)
    loss, warnings = slanted_sheet(hearth, degrees, width, kind, cells=5 * math.ceil(cells / 5))
    assert loss < 0.1 and warnings == []


@pytest.mark.parametrize("degrees, width", [(0, 1), (2, 3), (8, 5), (25, 8), (40, 9)])
def test_a_conductor_that_loses_little_to_its_staircase_is_not_named(hearth, degrees, width):
    loss, warnings = slanted_sheet(hearth, degrees, width)
    assert abs(loss) < 0.1 and warnings == []


@pytest.mark.parametrize("around", [0.7, 1, 100])
def test_a_thin_sheet_that_is_no_good_conductor_is_not_named(hearth, around):
    assert slanted_sheet(hearth, 25, 1.6, around=around)[1] == []


def test_a_thin_curved_wall_is_named_unless_it_lies_on_its_own_material(hearth):
    wall, bore = steel("circle = [50, 50, 40]"), "circle = [50, 50, 36]"
    [warning] = warnings_of(hearth, wall, f'material = "water", {bore}')
    assert 'leave of region "it" conducts about' in warning
    assert warnings_of(hearth, wall, f'material = "steel", {bore}') == []


def test_a_brush_stroke_is_named_only_if_it_is_very_thin(hearth):
    stroke = f'material = "steel", stroke = {[[5 + 3 * n, 5 + 2.5 * n + n % 2 / 5] for n in range(30)]}'
    assert warnings_of(hearth, stroke + ", width = 8") == []
    assert "staircase" in warnings_of(hearth, stroke + ", width = 3.2")[0]
    assert "staircase" in warnings_of(hearth, stroke + ', width = 8, name = "wire"')[0]


def test_warnings_of_one_sort_are_counted_after_the_first_ten(hearth):
    warnings = warnings_of(hearth, *[steel(f"stroke = [[0, {y}], [100, {y + 50}]], width = 1") for y in range(30)])
    assert len(warnings) == 11 and warnings[-1].startswith("20 more regions are broken")


@pytest.mark.parametrize("low, high", [(28.5, 31.5), (28.2, 31.9), (28.6, 28.9), (28.7, 29.2), (0, 0.1), (59.7, 70)])
def test_a_flux_and_a_film_act_on_the_true_length_of_their_span(hearth, low, high):
    report = report_of(hearth, BAR + f"""boundary = [
        {{ name = "rest", side = "bottom", flux = 500 }},
        {{ name = "flux", side = "bottom", span = [{low}, {high}], flux = 1000 }},
        {{ name = "film", side = "top", span = [{low}, {high}], ambient = 30, h = 0.01 }}]""")
    length = min(high, 60) - low
    assert report["heat_flow"] == approx({"rest": (60 - length) / 2, "flux": length, "film": length * 1e-4}, rel=1e-6)
    assert report["warnings"] == []


def test_a_flux_keeps_the_slivers_that_show_between_later_spans(hearth):
    report = report_of(hearth, BAR + """boundary = [
        { name = "rest", side = "top", flux = 1000 },
        { side = "top", span = [0.2, 10.1], temperature = 20 }, { side = "top", span = [10.4, 20], temperature = 20 }]
        """)
    assert report["heat_flow"]["rest"] == approx(40.5)


@pytest.mark.parametrize("kernel", ["fused", "global"])
def test_steps_deliver_the_flux_of_a_span(hearth, kernel):
    report = report_of(hearth, BAR + """materials.copper = { conductivity = 400, density = 1000, specific_heat = 1000 }
        boundary = [{ side = "left", span = [2.3, 6.9], flux = 1e6 }, { side = "top", span = [7.4, 9.8], flux = 1e6 }]
        """, "--steps", 100, "--kernel", kernel, "--backend", "cpu")
    assert (report["temperature"]["mean"] - 20) * 600 == approx(7000 * report["time"], rel=1e-9)


def test_a_span_for_which_no_face_is_left_is_named(hearth):
    spans = [f'{{ name = "s{n}", side = "top", span = [{n / 10}, {(n + 1) / 10}], flux = 1000 }}' for n in range(10)]
    report = report_of(hearth, BAR + f"boundary = [{', '.join(spans)}]")
    for name, watts in report["heat_flow"].items():
        assert watts == approx(0.1) or any(f'"{name}" has no face' in warning for warning in report["warnings"])


@pytest.mark.parametrize("power", [1000, -10])
def test_a_probe_on_a_corner_stays_between_the_air_and_the_body(hearth, power):
    report = report_of(hearth, f"""domain = {{ size = [1, 1], cells = 20, material = "still air" }}
        region = [{{ rect = [0, 0, 1, 1], ambient = 20, h = 8 }}, {{ rect = [0.2, 0.2, 0.8, 0.6], power = {power} }}]
        probe = [{{ name = "on", at = [0.8, 0.2] }}, {{ name = "near", at = [0.201, 0.599] }}]""", "--until", "steady")
    nearest_to_air = report["temperature"]["min" if power > 0 else "max"]
    for reading in report["probes"].values():
        assert 0 < (reading - 20) / (nearest_to_air - 20) < 0.1


def test_many_small_heaters_keep_their_watts_unless_they_are_covered(hearth):
    heaters = [f"{{ name = 'dots', circle = [{0.13 + n % 200 / 2}, {0.13 + n // 200}, 0.01], power = 1 }}"
               for n in range(20_000)]
    report = report_of(hearth, WOOL + f"region = [{', '.join(heaters)}, {{ rect = [0, 0, 50, 50], erase = true }}]")
    assert report["heat_flow"]["dots"] == approx(15_000)
    assert len(report["warnings"]) == 22


def test_a_wire_on_the_axis_is_judged_by_its_volume(hearth):
    # Four cells for 3.51 are 14% more area, and 30% more volume.
    wire = """domain = {{ geometry = "{}", unit = "mm", size = [10, 10], cells = 100, material = "copper" }}
        region = [{{ name = "wire", rect = [0, 0, 0.351, 10], power_density = 1e9 }}]"""
    assert report_of(hearth, wire.format("planar"))["warnings"] == []
    [warning] = report_of(hearth, wire.format("axisymmetric"))["warnings"]
    assert '"wire" is over 15% larger' in warning
