"""What a drawing program has, the actions that could change the wrong thing, and the views for a class."""
import os
import subprocess

import numpy as np
import pytest

SCENE = """
domain = { unit = "mm", size = [343, 203], cells = 49, material = "steel" }
boundary = [{ name = "outside", side = "right", ambient = 0, h = 50 }, { side = "left", flux = 5000 }]
region = [{ rect = [20, 20, 200, 180], material = "copper" },
          { polygon = [[60, 60], [160, 60], [60, 140]], material = "glass" }]
"""


@pytest.fixture
def viewer(view, tmp_path):
    (tmp_path / "s.toml").write_text(SCENE)
    opened = view("s.toml")
    opened.key("space", "Home", "v")
    return opened


def shapes(viewer):
    return [region.get("rect") or region["polygon"] for region in viewer.save("s.toml")["region"]]


def test_delete_right_click_and_a_polygons_edge_act_on_what_was_meant(viewer):
    viewer.key("p")
    before = viewer.state["domain"]
    viewer.click_at(viewer.pixel_of(300, 100))
    assert viewer.expect(probes=1)["domain"] == before

    viewer.key("v")
    viewer.click_at(viewer.pixel_of(80, 80))
    viewer.click_at(viewer.pixel_of(250, 50), button=3)
    viewer.drag((85, 58), (115, 58))
    viewer.click("Measure/Probes/0/Probe")
    viewer.key("Delete")
    viewer.expect(probes=0)
    rect, polygon = shapes(viewer)
    assert rect == [20, 20, 200, 180] and polygon[0] == pytest.approx([90, 60], abs=2)


def test_the_run_comes_back_after_equilibrium_and_every_flow_is_listed(viewer):
    viewer.key("period", "period", "period")
    before = viewer.readings("before.csv")
    viewer.key("e")
    viewer.expect(steady=True)
    flows = {name: watts for name, watts in viewer.readings("steady.csv").items() if name.endswith("heat flow")}
    assert sorted(flows.values()) == pytest.approx([-1015, 0, 1015], abs=0.1)
    viewer.key("e")
    viewer.click("Notices/Back to the run")
    assert viewer.readings("after.csv") == pytest.approx(before)


def test_the_unit_is_converted_only_when_asked_and_the_cells_come_back(viewer):
    viewer.click("Toolbar/Coarser", "Toolbar/Finer", "Left/Domain")
    for answer, size in (("Cancel", [343, 203]), ("Convert", [34.3, 20.3])):
        viewer.choose("Domain/Unit", "cm")
        viewer.click(f"Dialog/{answer}")
        assert viewer.expect(dialog=None, idle=True, cells=[49, 29])["size"] == pytest.approx(size)
    assert shapes(viewer)[0] == [2, 2, 20, 18]
    viewer.choose("Domain/Unit", "m")
    viewer.click("Dialog/Keep the numbers")
    assert shapes(viewer)[0] == [2, 2, 20, 18]


def test_a_tooltip_stands_clear_of_the_fields(viewer):
    viewer.click_at(viewer.pixel_of(30, 170))
    left, top, right, bottom = viewer.state["controls"]["Draw"]
    beside = (right + 4, top, right + 200, bottom)
    bare = viewer.picture(beside)
    viewer.point(viewer.middle_of("Draw/Selected/Bottom left x"))
    viewer.wait("a tooltip beside the panel", lambda: (viewer.picture(beside) != bare).any(axis=2).sum() > 2000)


def test_paint_carries_its_starting_temperature_and_materials_are_found_by_typing(viewer):
    viewer.click("Draw/Rectangle", "Draw/Kind/Material", "Draw/Material")
    viewer.type("lting i\r")
    viewer.drag((230, 30), (320, 90))
    viewer.fill("Draw/Starts at", "-20-5")
    viewer.drag((230, 110), (320, 170))
    assert viewer.readings("r.csv")["whole body min"] == pytest.approx(-25)
    assert [(region["material"], region["initial"]) for region in viewer.save("s.toml")["region"][2:]] == [
        ("melting ice", -10), ("melting ice", -25)]


def test_copies_nudges_handles_and_the_order_of_regions(viewer):
    viewer.click_at(viewer.pixel_of(30, 170))
    viewer.fill("Draw/Selected/Size x", "188+20", 150)
    viewer.drag((228, 95), (341.5, 120))
    assert shapes(viewer)[0] == [20, 20, 343, 170]

    viewer.click_at(viewer.pixel_of(80, 80))
    viewer.drag((110, 100), (150, 130))
    viewer.click_at(viewer.pixel_of(60, 60), button=3)
    polygon = shapes(viewer)[1]
    assert np.array(polygon) == pytest.approx(np.array([[160, 60], [150, 130], [60, 140]]), abs=2)

    viewer.key("ctrl+d", "Up", "ctrl+c", "ctrl+v", "shift+Down")
    moves = [np.subtract(copy[0], polygon[0]) for copy in shapes(viewer)[2:]]
    assert np.array(moves) / moves[0][1] == pytest.approx(np.array([[5, 1], [10, -9]]))
    viewer.send(1, "keydown", "shift", "mousemove", *viewer.pixel_of(300, 50), "click", 1, "keyup", "shift")
    viewer.expect(selected=[0, 3])
    viewer.key("ctrl+x")
    viewer.expect(regions=2)
    viewer.key("ctrl+z")
    viewer.drag_control("Draw/Regions/0", "Draw/Regions/2")
    assert shapes(viewer)[2] == [20, 20, 343, 170]


@pytest.mark.parametrize("scale", [1.5, 2])
def test_large_text_keeps_the_clock_the_toolbar_and_the_readings(view, scale):
    viewer = view("fireplace", scale=scale)
    viewer.click("Left/Measure")
    controls = viewer.state["controls"]
    assert "Measure" in controls
    for name in ("Gallery", "Equilibrium", "Record", "Finer", "Clock"):
        assert controls[f"Toolbar/{name}"][2] <= 1280 and controls[f"Toolbar/{name}"][3] <= controls["Toolbar"][3]


def test_shortcuts_work_on_a_cyrillic_layout(view, display):
    def set_layout(name):
        subprocess.run(["setxkbmap", name], env={**os.environ, "DISPLAY": display.name}, check=True)

    viewer = view("fireplace")
    viewer.drag((2, 2), (3, 3))
    regions = viewer.state["regions"]
    viewer.key("space")  # the server copies the layout to xdotool's keyboard at its first key
    set_layout("ru")
    try:
        viewer.key("Cyrillic_u", "ctrl+Cyrillic_ya")
        viewer.expect(speed="Equilibrium", regions=regions - 1)
    finally:
        set_layout("us")


def test_presentation_in_the_light_theme(view):
    viewer = view("spoons-in-tea")
    height = np.ptp(viewer.state["controls"]["Toolbar/Clock"][1::2])
    viewer.key("F8", "F11")
    controls = viewer.wait("no panels", lambda: "Left" not in (found := viewer.state["controls"]) and found)
    assert "Curves" in controls and np.ptp(controls["Toolbar/Clock"][1::2]) >= 1.4 * height
    viewer.expect_colour((255, 255, 255), [(4, 300)])
    viewer.screenshot("presentation")
    viewer.key("Escape")
    viewer.middle_of("Left")


def test_a_kept_result_leaves_ghosts_and_a_difference(view):
    viewer = view("spoons-in-tea", "--cells", 160)
    viewer.wait("a curve", lambda: viewer.state["time"] > 15)
    viewer.key("space", "k", "Home", "j")
    viewer.expect(kept=True, time=0, idle=True)
    ghost = 17 + (np.array([95, 200, 255]) - 17) * 90 / 255
    plot = viewer.state["controls"]["Curves"]
    viewer.wait("a ghost", lambda: (np.abs(viewer.picture(plot) - ghost).max(axis=2) < 15).any(axis=0).sum() > 300)
    # The bowl is colder than it was, and the far end of the steel the same.
    viewer.expect_colour((59, 76, 192), [viewer.pixel_of(69, 22)], within=50)
    viewer.expect_colour((221, 221, 221), [viewer.pixel_of(115.5, 117.5)], within=25)
    viewer.menu("File/Export picture…")
    assert "minus the kept one" in viewer.name_file("difference.svg").read_text()
