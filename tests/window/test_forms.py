"""What is typed into the forms reaches the saved scene."""
import tomllib

import pytest

PLATE = """
boundary = [{ side = "all", ambient = 20, h = 10 }]
region = [{ name = "die", rect = [0, 0, 10, 5], material = "silicon" }]
domain = { unit = "mm", size = [40, 20], cells = 40, thickness = 2, material = "board" }
materials.board = { conductivity = 0.3, density = 1850, specific_heat = 1100 }
"""


def test_a_plate_becomes_a_laminated_ring_with_a_joint(view, tmp_path):
    (tmp_path / "plate.toml").write_text(PLATE)
    viewer = view("plate.toml")
    viewer.click("Toolbar/Pause", "Left/Domain")
    viewer.screenshot("domain-form")
    viewer.choose("Domain/Geometry", "axisymmetric")
    viewer.expect_message("no thickness")

    viewer.click("Left/Edges")
    viewer.fill("Edges/Condition/Resistance", 0.04)
    viewer.screenshot("edges-form")

    viewer.click("Left/Materials", "Materials/Conductivity by direction")
    viewer.fill("Materials/Along x", 20)
    viewer.click("Materials/Contacts/Add", "Materials/Contacts/Add", "Materials/Contacts/Delete")
    viewer.choose("Materials/Contacts/And", "die")
    viewer.fill("Materials/Contacts/Resistance", 2e-5)
    viewer.fill("Materials/Name", "laminate")
    viewer.screenshot("materials-form")

    viewer.click("Toolbar/Save")
    viewer.expect(modified=False)
    scene = tomllib.loads((tmp_path / "plate.toml").read_text())
    assert scene["domain"]["geometry"] == "axisymmetric" and "thickness" not in scene["domain"]
    assert scene["boundary"] == [{"side": ["right", "bottom", "top"], "ambient": 20, "resistance": 0.04}]
    assert scene["materials"]["laminate"]["conductivity"] == {"x": 20, "y": 0.3}
    assert scene["contact"] == [{"between": ["laminate", "die"], "resistance": 2e-5}]


OVEN = """
domain = { unit = "mm", size = [60, 40], cells = 60, material = "still air" }
region = [{ name = "coil", rect = [10, 10, 20, 20], material = "aerogel", power = 60 }]
boundary = [{ name = "case", side = "all", temperature = 20 }]
probe = [{ name = "sensor", at = [15, 15] }]
view.speed = 20
"""


@pytest.mark.large
def test_an_oven_gets_a_thermostat_and_radiation(view, tmp_path):
    (tmp_path / "oven.toml").write_text(OVEN)
    viewer = view("oven.toml")
    viewer.click("Left/Domain", "Domain/Surfaces radiate to each other")
    viewer.click("Measure/Probes/0/Probe", "Measure/Probes/0/Add thermostat")
    viewer.fill("Measure/Probes/0/Thermostat 0/Off above", 2000)
    viewer.fill("Measure/Probes/0/Thermostat 0/On below", 50)
    viewer.fill("Measure/Probes/0/Thermostat 0/Off above", 100)
    viewer.fill("Measure/Probes/0/Name", "core")
    for is_on in (False, True, False):
        viewer.wait(f"the thermostat to be {is_on}", lambda: viewer.state["thermostats"] == [is_on])
    viewer.screenshot("thermostat")

    viewer.click("Toolbar/Save")
    viewer.expect(modified=False, messages=[])
    scene = tomllib.loads((tmp_path / "oven.toml").read_text())
    assert scene["radiation"] == {}
    assert scene["thermostat"] == [{"probe": "core", "switches": "coil", "on_below": 50, "off_above": 100}]
    viewer.click("Measure/Probes/0/Delete")
    viewer.expect(thermostats=[], messages=[])


@pytest.mark.large
def test_air_is_set_moving_and_given_a_fan_and_an_opening(view, tmp_path):
    (tmp_path / "oven.toml").write_text(OVEN.replace("power = 60", "power = 1").replace("speed = 20", "speed = 0.2"))
    viewer = view("oven.toml")
    viewer.click("Left/Domain", "Domain/Fluids move", "Left/Edges", "Edges/Add")
    viewer.choose("Edges/Condition/Kind", "Opening")
    viewer.click("Left/Draw", "Draw/Kind/Fan")
    viewer.drag([40, 40], [10, 30])
    viewer.key("a")
    viewer.click("Right/View", "View/Speed")
    start = viewer.state["time"]
    viewer.wait("the air to move", lambda: viewer.state["time"] > start + 0.1)
    viewer.point(viewer.pixel_of(40, 20))
    viewer.screenshot("fan")

    viewer.click("Toolbar/Save")
    viewer.expect(modified=False, messages=[])
    scene = tomllib.loads((tmp_path / "oven.toml").read_text())
    assert scene["flow"] == {"gravity": [0, -9.81]} and scene["boundary"][1]["open"]
    assert scene["region"][1]["velocity"] == [0.5, 0]


def test_a_balcony_gets_its_psi_and_shows_where_mould_grows(view, hearth):
    viewer = view("thermal-bridge", size=(1280, 1100))
    viewer.click("Measure/Junction/Building junction", "Draw/Profile")
    width, height = viewer.state["size"]
    viewer.drag((0.05 * width, 0.95 * height), (0.95 * width, 0.95 * height))
    viewer.click("Measure/Junction/Add flank")
    viewer.fill("Measure/Junction/Humidity", 75)
    viewer.expect(steady=True, idle=True, messages=[])
    viewer.wait("marks of mould", lambda: (viewer.picture(viewer.state["domain"]) == (110, 220, 90)).all(axis=2).any())
    viewer.screenshot("junction")
    shown = viewer.readings("readings.csv")

    viewer.click("Toolbar/Save")
    junction = hearth.report(viewer.name_file("balcony.toml"))["junction"]
    assert shown["junction psi, W/mK"] == pytest.approx(junction["psi"], abs=1e-3)
    assert shown["junction U of flank 0, W/m²K"] == pytest.approx(junction["u"]["0"])


def test_refining_settles_on_the_grid_that_run_chooses(view, hearth, root):
    scene = [root / "tests/cases/nafems-t4.toml", "--cells", "6"]
    viewer = view(*scene, size=(1280, 1100))
    viewer.click("Measure/Accuracy/Refine until settled")
    cells = viewer.expect(refined=True, messages=[])["cells"]
    viewer.screenshot("refined")
    assert cells == hearth.report(*scene, "--converge", 0.01)["cells"]
    viewer.click("Toolbar/Undo")
    viewer.expect(refined=False, cells=[count // 2 for count in cells])
