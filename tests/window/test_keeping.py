"""Files in and out of the window, and that neither a mistake nor a crash loses work."""
import tomllib

import numpy as np
import pytest
from desktop import drop, press_close_button
from driver import read_columns
from PIL import Image

PLATE = """
title = "铜板 100% ##plate"
[domain]
unit = "mm"
size = [100, 60]
cells = 100
material = "steel"
[[boundary]]
name = "左 %s"
side = "left"
temperature = {left}
[[boundary]]
side = "right"
temperature = 0
[run]
until = "steady"
"""


@pytest.fixture
def plate(tmp_path):
    path = tmp_path / "my 板.toml"
    path.write_text(PLATE.format(left=100), encoding="utf-8")
    return path


def test_unsaved_work_is_asked_about_and_outlives_a_crash(view, plate, tmp_path):
    viewer = view(plate.name)
    viewer.click("Draw/Circle")
    viewer.drag((30, 30), (40, 30))
    press_close_button(viewer)
    viewer.expect(dialog="Save your changes?")
    viewer.click("Dialog/Cancel")
    viewer.wait("a copy of the work", lambda: list(tmp_path.glob(".state/hearth/*/original")))
    viewer.kill()

    viewer = view("fireplace")
    viewer.expect(dialog="Restore unsaved work?")
    viewer.screenshot("restore")
    viewer.click("Dialog/Restore")
    viewer.expect(name=plate.name, regions=1, modified=True)
    viewer.key("ctrl+q")
    viewer.display.xdotool("mousemove", *viewer.middle_of("Dialog/Save"), "click", 1)
    viewer.expect_exit()
    saved = tomllib.loads(plate.read_text(encoding="utf-8"))
    assert saved["title"] == "铜板 100% ##plate"
    assert saved["region"][0]["circle"] == pytest.approx([30, 30, 10], abs=0.6)
    assert list(tmp_path.glob(".state/hearth/*")) == []


def test_reloading_exporting_and_mistakes(view, plate):
    viewer = view(plate.name)
    plate.write_text(PLATE.format(left='"hot"'), encoding="utf-8")
    viewer.key("F5")
    viewer.expect_message(f"{plate.name}:11")
    viewer.screenshot("error")
    plate.write_text(PLATE.format(left=50), encoding="utf-8")
    viewer.key("F5")

    viewer.click("Left/Domain")
    for cells, complaint in (("1,5", "not a number"), ("900000", "limit"), ("300000", "iB")):
        viewer.fill("Domain/Cells", cells)
        viewer.expect_message(complaint)
    viewer.click("Notices/Undo")
    viewer.expect(messages=[], cells=[100, 60], modified=False, steady=True)

    viewer.key("m")
    viewer.drag((20, 30), (80, 30))
    viewer.expect(idle=True)
    viewer.click("Profile/Export")
    profile = read_columns(viewer.name_file("line.csv"))
    assert profile["temperature"] == pytest.approx(50 - profile["x"] / 2, abs=1e-3)

    viewer.click("Menu/File", "Menu/File/Export field…")
    viewer.type("nowhere/field.npy\r")
    viewer.expect_message("nowhere")
    viewer.screenshot("browser")
    viewer.click("Dialog/Name")
    field = np.load(viewer.name_file("field.npy"))
    assert field == pytest.approx(np.tile(50 - (np.arange(100) + 0.5) / 2, (60, 1)), abs=1e-3)
    viewer.key("ctrl+e")
    assert len(Image.open(viewer.name_file("field.png")).getcolors(100_000) or []) > 50


def test_a_material_of_ones_own_and_fahrenheit_are_saved_in_the_files_units(view, plate):
    viewer = view(plate.name)
    viewer.click("Left/Materials")
    viewer.choose("Materials/Material", "copper")
    viewer.fill("Materials/Name", "50% ##alloy", 25)
    viewer.click("Materials/Paint with it", "Draw/Rectangle")
    viewer.drag((50, -5), (105, 65))
    viewer.click("Right/View", "View/°F", "Left/Edges", "Edges/Conditions/1")
    viewer.fill("Edges/Condition/Temperature", -22)
    viewer.key("ctrl+s")
    viewer.expect(modified=False)

    saved = tomllib.loads(plate.read_text(encoding="utf-8"))
    assert saved["materials"]["50% ##alloy"]["conductivity"] == 25
    assert saved["region"] == [{"rect": [50, 0, 100, 60], "material": "50% ##alloy"}]
    assert [boundary["temperature"] for boundary in saved["boundary"]] == [100, -30]
    viewer.click("Right/Measure")
    in_series = 0.06 * 130 / (0.05 / 50 + 0.05 / 25)
    assert viewer.readings("flow.csv")["左 %s heat flow"] == pytest.approx(in_series, rel=1e-5)


def test_opening_and_dropping_files(view, plate, root, tmp_path):
    viewer = view("fireplace")
    viewer.click("Toolbar/Open…", f"Dialog/Files/{plate.name}", "Dialog/Open")
    viewer.expect(name=plate.name, steady=True)

    square = Image.new("L", (10, 10), 255)
    square.paste(0, (0, 0, 5, 5))
    square.save(tmp_path / "mask.png")
    viewer.click("Toolbar/Gallery")  # a drop goes before any open dialog
    drop(viewer, tmp_path / "mask.png")
    viewer.click("Dialog/Add to this scene")
    viewer.point(viewer.pixel_of(35, 45))
    viewer.expect(regions=1, cursor=100)

    (tmp_path / "notes.txt").write_text("")
    drop(viewer, tmp_path / "notes.txt")
    viewer.expect_message("notes.txt")

    drop(viewer, root / "tests/samples/chip.flp", root / "tests/samples/chip.ptrace")
    viewer.click("Dialog/Discard")
    viewer.expect_message("HotSpot")
    assert viewer.expect(steady=True)["regions"] > 1
