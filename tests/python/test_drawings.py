import math

import ezdxf
import pytest
from pytest import approx

import hearth

U = 1 / (0.13 + 0.2 / 0.7 + 0.1 / 0.035 + 0.04)


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


class Drawing:
    def __init__(self, path):
        self.path = path
        self.document = ezdxf.new(units=ezdxf.units.MM)
        self.space = self.document.modelspace()

    def outline(self, layer, points, close=True):
        self.space.add_lwpolyline(points, close=close, dxfattribs={"layer": layer})
        return self

    def wall(self):
        return self.outline("A-Brick", box(0, 0, 200, 1000)).outline("EPS_100", box(200, 0, 300, 1000))

    def saved(self, **options):
        self.document.saveas(self.path, **options)
        return self.path

    def areas(self, *arguments, **options):
        """Of each material in mm², from the heat that it takes to warm it."""
        keys = hearth.import_dxf(self.saved(), *arguments, **options).to_dict()
        for region in keys["region"]:
            if "material" in region:
                region |= {"name": region["material"], "power_density": 1e6}
        return hearth.Simulation({**keys, "junction": None}).heat_flow


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "детали 1.DXF")


def u_of(scene):
    junction = hearth.run(scene).report["junction"]
    assert junction["psi"] == approx(0, abs=1e-5)
    return junction["u"]["0"]


@pytest.mark.parametrize("form", ["asc", "bin"])
def test_a_wall_gives_its_u_value_through_the_command(drawing, command, form):
    notes = command("import", drawing.wall().saved(fmt=form), "-o", "wall.toml").stderr
    assert '"EPS_100" is polystyrene foam' in notes and "left side is inside" in notes
    assert command.report("wall.toml")["junction"]["coupling"] == approx(U)


def test_a_roof_in_metres_far_from_the_origin_with_a_table(drawing, tmp_path):
    drawing.document.units = ezdxf.units.M
    drawing.outline("L1", box(5e5, 4e6, 5e5 + 2, 4e6 + 0.2)).outline("Dämmung", box(5e5, 4e6 + 0.2, 5e5 + 2, 4e6 + 0.3))
    (tmp_path / "t.csv").write_text(
        "Our layers\r\nMaterial;Layer;Source\r\nBrick;l?;\r\n\r\n0,035;Dämmung;maker\r\n", encoding="utf-8-sig"
    )
    assert u_of(hearth.import_dxf(drawing.saved(), tmp_path / "t.csv")) == approx(U)


def test_gaps_in_lines_and_slits_between_layers_are_closed_but_a_foil_stays(drawing):
    for line in [((0, 0), (199.6, 0)), ((200, 0.3), (200, 1000)), ((200, 1000), (0, 1000)), ((0, 999.5), (0, 0))]:
        drawing.outline("brick", line, close=False)
    drawing.outline("foam", box(200.2, 0, 300.2, 1000)).outline("aluminium", box(300.2, 0, 300.25, 1000))
    scene = hearth.import_dxf(drawing.saved())
    assert "(200, 0)" in "".join(scene.notes) and "Slits" in "".join(scene.notes)
    assert u_of(scene) == approx(1 / (1 / U + 0.0002 / 0.7))
    assert drawing.areas()["aluminium"] == approx(50)


def test_arcs_hatches_blocks_and_holes_keep_their_areas(drawing):
    drawing.outline("concrete", box(0, 0, 1000, 400))
    drawing.outline("steel", [(100, 100, 0, 0, 0), (200, 100, 0, 0, 1), (200, 200, 0, 0, 0), (100, 200, 0, 0, 0)])
    hatch = drawing.space.add_hatch(dxfattribs={"layer": "wood"})
    for ring in (box(300, 100, 400, 200), box(320, 120, 380, 180)):
        hatch.paths.add_polyline_path(ring)
        drawing.outline("wood", ring)
    pipe = drawing.document.blocks.new("pipe")
    for radius in (10, 8):
        pipe.add_circle((0, 0), radius)
    drawing.space.add_blockref("pipe", (500, 200), {"layer": "copper", "xscale": -2, "yscale": 2}).grid(
        (1, 3), (0, 100)
    )
    drawing.space.add_arc((900, 100), 50, 0, 180, dxfattribs={"layer": "glass"})
    drawing.space.add_line((850, 100), (950, 100), {"layer": "glass"})
    expected = {"steel": 1e4 + math.pi * 1250, "wood": 6400, "copper": 3 * math.pi * 144, "glass": math.pi * 1250}
    found = drawing.areas()
    assert {name: found[name] for name in expected} == approx(expected, rel=0.003)


def test_a_balcony_gets_air_on_both_sides_and_a_jamb_ends_a_wall(drawing):
    drawing.outline("concrete", box(-500, 400, 800, 600)).outline("brick", box(0, 0, 200, 400))
    drawing.outline("brick", [(0, 2000), (0, 600), (200, 600), (200, 2000)], close=False)
    drawing.outline("openings", [(-50, 2000), (250, 2000)], close=False)
    scene = hearth.import_dxf(drawing.saved(), {"openings": "skip"}, inside="right")
    assert [region["name"] for region in scene.to_dict()["region"][:4]].count("inside") == 2
    assert hearth.run(scene).report["junction"]["coupling"] > 1.8 / (0.17 + 0.2 / 0.7)


def test_what_is_left_out_is_listed_with_its_place(drawing):
    drawing.wall().outline("brick", [(20, 30), (90, 30)], close=False).outline("furniture", box(7, 8, 9, 10))
    drawing.space.add_3dface(box(11, 12, 13, 14), dxfattribs={"layer": "brick"})
    with pytest.warns(hearth.HearthWarning) as caught:
        assert u_of(hearth.import_dxf(drawing.saved())) == approx(U)
    text = "".join(str(warning.message) for warning in caught)
    assert all(part in text for part in ('"furniture" at (7, 8)', "from (20, 30)", "3DFACE are left out, at (11, 12)"))


def test_broken_and_huge_files_and_wrong_flags_are_refused(drawing, command):
    def refusal(*flags):
        return command.refusal("import", drawing.path, "-o", "s.toml", *flags)

    whole = drawing.wall().saved().read_bytes()
    assert "has no layer wall" in refusal("--layer", "wall=brick")
    assert "--tile goes with a board" in refusal("--tile", 1)
    drawing.path.write_bytes(whole[: len(whole) // 2])
    assert "cut short" in refusal()
    for level in range(30):
        block = drawing.document.blocks.new(f"b{level}")
        for _ in range(10):
            block.add_blockref(f"b{level - 1}", (0, 0)) if level else block.add_circle((0, 0), 1)
    drawing.space.add_blockref("b29", (0, 0))
    drawing.saved()
    assert "over the limit" in refusal()
    del command.environment["PYTHONPATH"]
    assert "pip install" in refusal() and refusal().count("\n") == 1
    assert not (command.folder / "s.toml").exists()
