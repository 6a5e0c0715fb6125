"""The subcommands other than `run` and `import`, and what happens before one is chosen."""
import re

import pytest


def test_version(hearth):
    assert re.fullmatch(r"hearth \d+\.\d+\.\d+\n", hearth("--version").stdout)


@pytest.mark.parametrize("command", ["view", "run", "import", "scenes", "bench", "doctor"])
def test_the_manual_has_every_flag_of_the_help(hearth, root, command):
    assert command in hearth("--help").stdout
    manual = (root / "docs/command-line.md").read_text()
    assert [flag for flag in re.findall(r"--[a-z-]+", hearth(command, "--help").stdout) if flag not in manual] == []


def test_help_is_a_command_too(hearth):
    assert hearth("help").stdout == hearth("--help").stdout
    assert hearth("help", "run").stdout == hearth("run", "--help").stdout


def test_a_forgotten_command_or_ending_is_pointed_out(hearth, wall):
    assert "use `hearth run`" in hearth.refusal(wall, "--until=5")
    assert 'did you mean "wall.toml"' in hearth.refusal("run", "wall")


def test_a_misspelt_command_is_not_taken_for_a_scene(hearth):
    assert 'did you mean "run"' in hearth.refusal("rnu", "fireplace")


def test_every_listed_scene_runs_by_name_and_from_its_printed_copy(hearth):
    names = [line.split()[0] for line in hearth("scenes").stdout.splitlines()]
    assert "fireplace" in names
    for name in names:
        (hearth.folder / "copy.toml").write_text(hearth("scenes", name).stdout)
        built_in, copy = (hearth.report(source, "--steps", 2) for source in (name, "copy.toml"))
        assert built_in["temperature"] == copy["temperature"]
        is_a_room = name in ("rising-air", "radiator")  # no grid that runs in real time resolves its wall layers
        warnings = [text for text in built_in["warnings"] if "only with --until steady" not in text]
        assert ["thinner than the cells" in text for text in warnings] == [True] * is_a_room


def test_with_no_display_the_viewer_gives_a_command_that_works(hearth, wall):
    wall.rename(hearth.folder / "my wall.toml")
    assert "hearth run rising-air" in hearth(status=1).stderr
    assert "hearth run 'my wall.toml' --cells 6 -o field.png" in hearth("my wall.toml", "--cells", 6, status=1).stderr
    hearth("run", "my wall.toml", "--cells", 6, "-o", "field.png")


def test_doctor_covers_every_part(hearth):
    findings = dict(re.findall(r"^(\w+) +(yes|no) +\S", hearth("doctor").stdout, re.MULTILINE))
    assert findings.pop("CUDA") in ("yes", "no")
    assert findings == {"CPU": "yes", "OpenGL": "no", "Interop": "no"}


def test_a_scene_saved_in_format_1_runs_with_its_field(hearth, root):
    report = hearth.report(root / "tests/samples/format-1/scene.toml", "--steps", 0)
    assert (report["temperature"]["min"], report["temperature"]["max"]) == (20, 31)


def test_the_manual_has_the_librarys_values(root):
    source = (root / "src/scene/materials.cpp").read_text()
    library = re.findall(r'\{"(.+)", "\w+", \{([\d.]+), ([\d.]+), ([\d.]+)[,}]', source)
    manual = re.findall(r"\| (.+?) \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|", (root / "docs/materials.md").read_text())
    assert len(library) >= 40 and manual == library
