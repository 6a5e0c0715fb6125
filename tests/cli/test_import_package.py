"""`hearth import` of HotSpot's package and stacks, and of foil."""
import numpy as np
import pytest
from PIL import Image
from pytest import approx

# Everything is as wide as the die, so heat crosses the layers in series.
CONFIG = """# a comment
    -s_sink 0.004
    -s_spreader 0.004
    -t_sink 0.002
    -r_convec 2.0
    -ambient 300.15
    -init_temp 300.15
    -sampling_intvl 0.5
    -grid_layer_file (null)
    -model_secondary 0
"""
AREA = 0.004 ** 2
TO_THE_AIR = 2 + (0.002 + 0.001) / 400 / AREA
STACK = ("0\nY\nY\n1.75e6\n0.01\n1e-4\ndie.flp\n\n1\nN\nN\n4e6\n0.25\n2e-5\ndie.flp\n"
         "# next\n2\nY\nY\nglass\n5e-5\nother.flp\n")


@pytest.fixture
def files(hearth):
    def write(**texts):
        for name, text in texts.items():
            (hearth.folder / name.replace("_", ".")).write_text(text)

    write(die_flp="cpu 0.004 0.004 0 0", die_ptrace="cpu\n4\n12", my_config=CONFIG, my_lcf=STACK,
          other_flp="ram 0.004 0.004 0 0", my_materials="glass\nsolid\n1.25\n2e6\nwater\nfluid\n0.6\n4e6\n1e-3\n")
    return write


def imported(hearth, *arguments):
    return hearth("import", *arguments, "-o", "s.toml").stderr


def test_a_package_has_the_configs_layers(hearth, files):
    files(my_config=CONFIG + "-material_interface Glass")
    imported(hearth, "die.flp", "--power", "die.ptrace", "--package", "my.config", "--materials", "my.materials")
    report = hearth.report("s.toml", "--cells", 4)
    assert report["regions"]["cpu"]["min"] == approx(27 + 8 * (TO_THE_AIR + 2e-5 / 1.25 / AREA))
    assert report["regions"]["cpu"]["max"] - report["regions"]["cpu"]["min"] == approx(8 * 0.00015 / 100 / AREA / 2)
    assert report["heat_flow"] == approx({"cpu": 8, "air": -8}) and report["warnings"] == []


def test_a_whole_trace_takes_the_configs_interval(hearth, files):
    imported(hearth, "die.flp", "--power", "die.ptrace", "--package", "my.config", "--whole-trace")
    report = hearth.report("s.toml", "--cells", 2, "--peaks")
    assert report["time"] == 1 and report["energy"]["cpu"] == approx(8)


@pytest.mark.parametrize("name, names", [("ram", ("cpu", "ram")), ("cpu", ("cpu (layer 0)", "cpu (layer 2)"))])
def test_a_stack_has_its_first_layer_farthest_from_the_sink(hearth, files, name, names):
    files(other_flp=f"{name} 0.004 0.004 0 0", die_ptrace=f"cpu {name}\n3 5")
    imported(hearth, "my.lcf", "--power", "die.ptrace", "--package", "my.config", "--materials", "my.materials")
    regions = hearth.report("s.toml", "--cells", 4)["regions"]
    assert regions[names[1]]["min"] == approx(27 + 8 * TO_THE_AIR)
    assert regions[names[0]]["min"] == approx(27 + 8 * TO_THE_AIR + (5.5 * 5e-5 / 1.25 + 3 * 2e-5 / 4) / AREA)


def test_a_gap_between_chiplets_is_empty_or_else_named(hearth, files):
    files(die_flp="a 0.004 0.004 0 0\nb 0.004 0.004 0.005 0", die_ptrace="a b\n20 0")
    assert "warning: The blocks leave 11% of the die uncovered" in imported(hearth, "die.flp", "--power", "die.ptrace")
    assert "They are empty" in imported(hearth, "die.flp", "--power", "die.ptrace", "--package")
    report = hearth.report("s.toml", "-o", "f.npz")
    field = np.load(hearth.folder / "f.npz")
    assert (field["material"][-1][:, np.abs(field["x"] - 0.03) < 0.0005] == -1).all() and report["warnings"] == []


@pytest.mark.parametrize("floorplan, trace, words", [
    ("a 0.004 0.004 0 0\nb 0.004 0.004 0.003 0", "a\n1", 'overlap: "a" and "b" share 4 mm²'),
    ("a 4 4 0 0", "a\n1", "look like millimetres"),
    ("core_0 0.004 0.004 0 0", "core_1 core_0\n1 2", 'a column for no powered block here, such as "core_1"')])
def test_a_doubtful_floorplan_is_imported_with_a_word(hearth, files, floorplan, trace, words):
    files(die_flp=floorplan, die_ptrace=trace)
    said = imported(hearth, "die.flp", "--power", "die.ptrace")
    assert words in said and "did you mean" not in said and "--package" in said


@pytest.mark.parametrize("texts, arguments, words", [
    (dict(die_flp="Alu :\n position 0, 0 ;\n power values 4.0 ;"), ["die.flp"], "3D-ICE"),
    (dict(die_flp="a 0.04 0.04 0 0"), ["die.flp", "--package"], "more than the spreader's 30"),
    (dict(my_config="-model_secondary 1"), ["die.flp", "--package", "my.config"], "my.config:1: -model_secondary"),
    (dict(my_config="-t_chip 0,001"), ["die.flp", "--package", "my.config"], "decimal point"),
    (dict(my_config="-material_sink gold"), ["die.flp", "--package", "my.config"], "--materials"),
    (dict(my_config="-grid_layer_file a.lcf"), ["die.flp", "--package", "my.config"], "import that"),
    (dict(my_lcf="\n".join(STACK.splitlines()[:5])), ["my.lcf"], "the file ends before"),
    (dict(my_lcf=STACK.replace("die.flp", "gone.flp")), ["my.lcf"], "my.lcf:7")])
def test_what_cannot_be_imported_says_why(hearth, files, texts, arguments, words):
    files(**texts)
    assert words in hearth.refusal("import", *arguments, "-o", "s.toml")


def test_a_picture_can_be_inverted_and_made_foil(hearth):
    pixels = np.zeros((4, 8, 4), "uint8")
    pixels[:2] = 255
    Image.fromarray(pixels).save(hearth.folder / "p.png")
    assert "--invert" in hearth.refusal("import", "p.png", "-o", "s.toml")
    assert "Solid copper is the default" in imported(hearth, "p.png", "--invert")
    imported(hearth, "p.png", "--invert", "--foil", "--width", 8)
    ends = 'boundary=[{ name = "hot", side = "left", temperature = 1 }, { side = "right", temperature = 0 }]'
    settings = ("--set", ends, "--set", "domain.faces.h=1e-9", "--set", "region.picture.power=0")
    for grid in ("uniform", "fitted"):
        watts = hearth.report("s.toml", *settings, "--set", f"domain.grid={grid}")["heat_flow"]["hot"]
        assert watts == approx((400 * 35e-6 + 0.3 * (2 * 1.6e-3 - 35e-6)) / 4, rel=1e-4)
