"""Three dimensions in the window."""
import tomllib

import numpy as np
import pytest


@pytest.mark.large
def test_a_core_is_dragged_and_a_layer_painted_and_the_package_turned(view):
    viewer = view("packaged-chip")
    viewer.expect(steady=True, idle=True, slice_at=5.125)
    before = viewer.readings("before.csv")
    viewer.screenshot("chip-slice")
    viewer.click("Draw/Select")
    viewer.drag((23, 23), (23, 18), (23, 13))
    viewer.expect(steady=True, modified=True)
    assert viewer.readings("after.csv")["core 2 max"] < before["core 2 max"] - 0.5

    viewer.click("Draw/Brush", "Draw/Kind/Heater", "Draw/Layers/List/1")
    viewer.expect(slice_at=4.5)
    viewer.drag((8, 8), (8, 14))
    viewer.click("Slice/Y")
    viewer.expect(size=[36, 5.2], steady=True)
    viewer.drag((8, 2), (12, 2))
    viewer.expect_message("slice across z")
    viewer.click("Draw/Probe")
    viewer.click_at(viewer.pixel_of(18, 2))
    viewer.expect(idle=True)
    viewer.screenshot("chip-side")

    viewer.click("Slice/Orbit")
    viewer.expect(idle=True)
    cut = viewer.picture(viewer.state["canvas"])
    viewer.screenshot("chip-orbit")
    viewer.drag((20, 30), (30, 28))
    viewer.click("Slice/Cut away")
    viewer.expect(idle=True)
    assert (np.abs(viewer.picture(viewer.state["canvas"]) - cut).max(axis=2) > 20).mean() > 0.05
    viewer.screenshot("chip-turned")

    viewer.click("Toolbar/Save")
    scene = tomllib.loads(viewer.name_file("chip.toml").read_text())
    assert scene["region"][-1]["z"] == [4, 5] and scene["probe"][0]["at"] == pytest.approx([18, 18, 2], abs=0.1)


@pytest.mark.large
def test_a_plate_is_given_a_depth_and_loses_it_again(view):
    viewer = view("chip", "--set", "domain.thickness=2")
    viewer.key("e")
    viewer.expect(steady=True)
    plane = viewer.readings("plane.csv")
    viewer.click("Left/Domain", "Domain/Three dimensions")
    viewer.expect(steady=True, cells=[240, 144, 4])
    assert viewer.readings("deep.csv")["bare chip mean"] == pytest.approx(plane["bare chip mean"], abs=0.3)
    viewer.key("d")
    viewer.expect(idle=True)
    viewer.screenshot("plate-orbit")
    viewer.click("Domain/Three dimensions")
    viewer.expect(cells=[240, 144], size=[120, 72])
