"""Jobs from start to finish, with the mouse for everything but numbers and names."""
import numpy as np
import pytest
from driver import read_columns
from PIL import Image
from PIL.GifImagePlugin import GifImageFile


def contact_temperature(conductivity, heat_capacity):
    """Of skin at 34 °C on a block at 20 °C, while both are as good as infinitely deep."""
    skin, block = np.sqrt(0.37 * 1100 * 3400), np.sqrt(conductivity * heat_capacity)
    return (34 * skin + 20 * block) / (skin + block)


@pytest.mark.large
def test_why_metal_feels_colder_than_wood(view):
    viewer = view("fireplace")
    viewer.click("Toolbar/Gallery", "Dialog/metal-and-wood")
    viewer.expect(speed="Real time", paused=False)
    viewer.click("Toolbar/Pause", "Draw/Probe")
    for x in (15, 45):
        viewer.click_at(viewer.pixel_of(x, 12))

    def curves(name):
        viewer.click("Toolbar/Reset")
        viewer.expect(time=0)
        viewer.click("Toolbar/Run")
        viewer.wait("two seconds of touch", lambda: viewer.state["time"] > 2)
        viewer.click("Toolbar/Pause")
        viewer.expect(idle=True)
        viewer.click("Curves/Export")
        columns = read_columns(viewer.name_file(name))
        assert list(columns) == ["time", "probe 1", "probe 2"]
        assert columns["time"][0] == 0 and (np.diff(columns["time"]) > 0).all()
        return [columns[probe][columns["time"] > 1.5][0] for probe in ("probe 1", "probe 2")]

    # A click lands within a pixel of the contact, and the skin's side of it is steep.
    on_steel, on_wood = contact_temperature(50, 7800 * 450), contact_temperature(0.13, 500 * 1600)
    assert curves("touch.csv") == pytest.approx([on_steel, on_wood], abs=1.5)
    plot = viewer.state["controls"]["Curves"]
    for colour in ((95, 200, 255), (130, 225, 140)):
        viewer.wait("a curve across the plot",
                    lambda: (np.abs(viewer.picture(plot) - colour).max(axis=2) < 30).any(axis=0).sum() > 300)
    viewer.screenshot("metal-and-wood")

    viewer.click("Draw/Select")
    viewer.click_at(viewer.pixel_of(52, 5))
    before = viewer.state["time"]
    viewer.choose("Draw/Selected/Material", "steel")
    assert viewer.expect(idle=True)["time"] == before
    assert curves("swapped.csv") == pytest.approx([on_steel, on_steel], abs=1.5)

    viewer.click("Toolbar/Undo")
    scene = viewer.save("touch.toml")
    assert [region["material"] for region in scene["region"][-2:]] == ["steel", "wood"]
    assert np.array([probe["at"] for probe in scene["probe"]]) == pytest.approx(np.array([[15, 12], [45, 12]]), abs=0.2)


@pytest.mark.large
def test_is_this_wall_junction_safe_from_mould(view, hearth):
    viewer = view("fireplace")
    viewer.click("Toolbar/New…")
    viewer.fill("Dialog/Width", 1000, 800, 100)
    viewer.click("Dialog/Create")
    viewer.expect(cells=[100, 80], dialog=None)

    # The outer corner of a brick room, with insulation on one of its walls.
    viewer.click("Draw/Insulator")
    viewer.drag((20, 20), (110, 770))
    viewer.fill("Draw/Selected/Bottom left x", 0, 0, 100, 800)
    viewer.click("Draw/Kind/Air", "Draw/Inside")
    viewer.drag((150, 50), (300, 200))  # so the first numbers typed lie past its far corner
    viewer.fill("Draw/Selected/Bottom left x", 340, 240, 1000, 800)
    viewer.screenshot("wall-drawn")
    viewer.click("Left/Edges")
    viewer.choose("Edges/Left", "Outside air")
    viewer.choose("Edges/Bottom", "Outside air")
    viewer.click("Toolbar/Equilibrium")
    viewer.expect(steady=True)
    coarse = viewer.readings("coarse.csv")

    viewer.click("Toolbar/Finer")
    viewer.expect(steady=True, cells=[200, 160])
    fine = viewer.readings("fine.csv")
    viewer.point(viewer.middle_of("Measure/Surfaces/inside lowest"))
    scene = viewer.save("corner.toml")
    assert [region["rect"] for region in scene["region"]] == [[0, 0, 100, 800], [340, 240, 1000, 800]]
    assert scene["boundary"] == [{"name": "outside", "side": ["left", "bottom"], "ambient": -5, "resistance": 0.04}]

    bare_wall = 20 - 25 * 0.13 / (0.13 + 0.24 / 0.7 + 0.04)
    assert 9 < fine["inside lowest"] < bare_wall + 0.2
    assert fine["inside lowest y"] == pytest.approx(240, abs=5)
    assert fine["inside heat flow"] == pytest.approx(-fine["outside heat flow"], rel=1e-4)
    assert fine["inside heat flow"] == pytest.approx(coarse["inside heat flow"], rel=0.005)
    assert fine["inside lowest"] == pytest.approx(coarse["inside lowest"], abs=0.15)

    report = hearth.report("corner.toml")
    assert report["time"] is None and report["cells"] == [200, 160]
    assert report["heat_flow"]["inside"] == pytest.approx(fine["inside heat flow"], rel=1e-4)
    assert report["surfaces"]["inside"]["min"] == pytest.approx(fine["inside lowest"], abs=1e-3)
    assert report["surfaces"]["inside"]["min_at"] == pytest.approx([fine["inside lowest x"], fine["inside lowest y"]])


@pytest.mark.large
def test_cool_this_chip(view, hearth):
    viewer = view("blank")
    viewer.click("Toolbar/Equilibrium", "Draw/Kind/Heater")
    viewer.click_at(viewer.pixel_of(75, 55))
    viewer.expect(steady=True, regions=1)
    assert viewer.readings("default.csv")["heater max"] == pytest.approx(20 + 50, abs=10)

    viewer.click("Toolbar/Undo")
    viewer.fill("Draw/Power", 2)
    viewer.click_at(viewer.pixel_of(75, 55))
    viewer.expect(steady=True, regions=1)
    bare = viewer.readings("bare.csv")

    viewer.click("Draw/Kind/Material", "Draw/Conductor")
    viewer.drag((10, 55), (140, 55))
    viewer.drag((75, 10), (75, 100))
    viewer.expect(steady=True, regions=3)
    cooled = viewer.readings("cooled.csv")
    assert cooled["heater max"] - 20 < (bare["heater max"] - 20) / 3
    for readings in (bare, cooled):
        assert readings["heater heat flow"] == pytest.approx(2)
        assert readings["faces heat flow"] == pytest.approx(-2, rel=1e-4)

    scene = viewer.save("chip.toml")
    assert [(region.get("power"), region.get("material")) for region in scene["region"]] == [
        (2, None), (None, "copper"), (None, "copper")]
    assert hearth.report("chip.toml")["regions"]["heater"]["max"] == pytest.approx(cooled["heater max"], abs=1e-3)


def new_scene(view, purpose, material, *size_and_cells):
    viewer = view("fireplace")
    viewer.click("Toolbar/New…")
    viewer.choose("Dialog/For", purpose)
    viewer.fill("Dialog/Width", *size_and_cells)
    choose_material(viewer, "Dialog", material)
    viewer.click("Dialog/Create")
    viewer.expect(dialog=None, regions=0)
    return viewer


def choose_material(viewer, panel, name):
    viewer.click(f"{panel}/Material")
    viewer.type(name)
    viewer.click(f"{panel}/Material/{name}")


def reopen(view, viewer, name):
    scene = viewer.save(name)
    viewer.quit()
    return scene, view(name)


def export(viewer, command, name):
    viewer.menu(f"File/{command}")
    return viewer.name_file(name)


@pytest.mark.large
def test_two_spoons_in_tea_with_a_graph_and_a_film(view):
    viewer = new_scene(view, "Painting, or moving air", "silver", 120, 100, 120)
    viewer.click("Toolbar/Pause", "Draw/Kind/Air")
    viewer.drag((0, 0), (120, 100))
    viewer.fill("Draw/Ambient", 85, 0.002)
    viewer.drag((20, 0), (100, 40))
    viewer.fill("Draw/Selected/Name", "tea")
    viewer.click("Draw/Kind/Material")
    choose_material(viewer, "Draw", "silver")
    viewer.click("Draw/Ellipse")
    viewer.drag((34, 6), (48, 28))
    viewer.click("Draw/Rectangle")
    viewer.drag((39, 24), (43, 92))
    viewer.click("Draw/Select")
    viewer.drag((-4, -3), (60, 97))
    viewer.expect(selected=[2, 3])
    viewer.click("Draw/Selected/Grid of copies…")
    viewer.fill("Dialog/Pitch x", 38)
    viewer.click("Dialog/Copy")
    viewer.drag((124, -3), (62, 97))
    viewer.expect(selected=[4, 5])
    choose_material(viewer, "Draw/Selected", "stainless steel")
    viewer.click("Draw/Probe")
    for x in (41, 79):
        viewer.click_at(viewer.pixel_of(x, 80))
    viewer.choose("Toolbar/Speed", "10 s a second")

    scene, viewer = reopen(view, viewer, "spoons.toml")
    assert scene["view"]["curves"] and scene["view"]["speed"] == 10
    viewer.click("Toolbar/Record")
    viewer.middle_of("Dialog/Name")
    viewer.type("spoons.gif\r")
    viewer.click("Toolbar/Reset")
    viewer.wait("half a minute on film", lambda: (state := viewer.state)["time"] > 30 and state["recorded"] > 3)
    viewer.click("Toolbar/Pause", "Toolbar/Record")
    viewer.expect_message("Exported")
    assert GifImageFile(viewer.folder / "spoons.gif").n_frames > 3
    assert "probe 2" in export(viewer, "Export curves…", "graph.svg").read_text()
    curves = read_columns(export(viewer, "Export curves…", "curves.csv"))
    assert curves["probe 1"][-1] > 50 and curves["probe 2"][-1] < 30
    export(viewer, "Export picture…", "spoons.png")


@pytest.mark.large
def test_a_balcony_with_its_figures_isotherms_and_a_report(view, hearth):
    viewer = new_scene(view, "A building detail", "brick", 2400, 2200, 60)
    viewer.click("Draw/Kind/Air", "Draw/Outside")
    viewer.drag((0, 0), (1000, 2200))
    viewer.click("Draw/Inside")
    viewer.drag((1400, 0), (2400, 2200))
    viewer.click("Draw/Kind/Material", "Draw/Insulator")
    viewer.drag((1000, 0), (1200, 2200))
    viewer.fill("Draw/Selected/Size x", "100+60")
    choose_material(viewer, "Draw", "reinforced concrete")
    viewer.drag((100, 1000), (2400, 1200))
    viewer.click("Draw/Profile")
    viewer.drag((900, 100), (1500, 100))
    viewer.click("Profile/Export", "Dialog/Cancel", "Toolbar/Equilibrium")
    for control in ("Building junction", "Add flank"):
        viewer.expect(idle=True)
        viewer.click(viewer.reveal(f"Measure/Junction/{control}", "Measure"))
    viewer.click("Right/View", "View/Isotherms")
    viewer.fill("View/Levels", "0 5 10 12.6 15 18")

    scene, viewer = reopen(view, viewer, "balcony.toml")
    assert scene["view"]["isotherms"] == [0, 5, 10, 12.6, 15, 18]
    viewer.expect(steady=True, idle=True)
    viewer.click(viewer.reveal("Measure/Accuracy/Refine until settled", "Measure"))
    viewer.expect(refined=True, idle=True)
    page = export(viewer, "Export report…", "balcony.html").read_text()
    junction = hearth.report("balcony.toml", "--converge", 0.01)["junction"]
    assert 0.5 < junction["psi"] < 1 and 0.75 < junction["f_rsi"] < 0.9
    assert all(part in page for part in (f"{junction['psi']:.4f}", f"{junction['f_rsi']:.3f}", ">12.6<", "±"))


@pytest.mark.large
def test_a_heat_sink_from_one_fin_is_exported_as_by_the_command(view, hearth):
    viewer = new_scene(view, "Painting, or moving air", "aluminium", 60, 40, 120)
    viewer.click("Toolbar/Equilibrium", "Draw/Kind/Air")
    viewer.fill("Draw/Resistance", "1/25")
    viewer.drag((0, 4), (60, 40))
    viewer.click("Draw/Kind/Heater")
    viewer.fill("Draw/Power", 400)
    viewer.drag((24, 0), (36, 2))
    viewer.click("Draw/Kind/Material")
    choose_material(viewer, "Draw", "aluminium")
    viewer.drag((2, 4), (4, 34))
    viewer.click("Draw/Selected/Grid of copies…")
    viewer.fill("Dialog/Across", 10, 1, 6)
    viewer.click("Dialog/Copy", "Right/View", "View/Isotherms", "View/Arrows", "View/°F")

    scene, viewer = reopen(view, viewer, "sink.toml")
    assert [region["rect"][0] for region in scene["region"][2:]] == pytest.approx(range(2, 60, 6), abs=0.3)
    viewer.expect(steady=True, idle=True)
    exported = np.asarray(Image.open(export(viewer, "Export picture…", "sink.png")), int)
    hearth("run", "sink.toml", "-o", "run.png", "--backend", viewer.state["backend"])
    differs = np.abs(exported - np.asarray(Image.open(hearth.folder / "run.png"))).max(axis=2) > 8
    assert differs.mean() < 0.002
