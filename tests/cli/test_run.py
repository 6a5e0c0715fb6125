"""`hearth run`: its flags, its report and its exit statuses."""
import json
import os
import re
import shutil
import subprocess

import pytest
from pytest import approx


def test_steady_report(hearth, wall):
    report = hearth.report(wall, "--backend", "cpu")
    assert (report["backend"], report["precision"], report["cells"]) == ("cpu", "double", [12, 8])
    assert report["time"] is None and report["iterations"] >= 1 and abs(report["imbalance"]) < 1e-6
    assert report["wall_seconds"] >= 0 and report["warnings"] == []
    assert report["temperature"] == approx({"min": 10, "mean": 65, "max": 97.5})
    assert report["probes"] == approx({"joint": 80})
    assert report["regions"]["upper"] == approx({"min": 82.5, "mean": 90, "max": 97.5})
    assert report["heat_flow"] == approx({"hot": 240, "cold": -240})
    assert report["surfaces"]["hot"]["min"] == approx(100) and report["surfaces"]["hot"]["max_at"][1] == approx(40)


def test_table_has_the_same_numbers_and_nothing_goes_to_a_piped_standard_error(hearth, wall):
    done = hearth("run", wall)
    assert re.search(r"joint +80\n", done.stdout) and re.search(r"cold +-240\n", done.stdout)
    assert done.stderr == ""


def test_flags_override_the_scene(hearth, wall):
    report = hearth.report("--set", "run.step=0.5", "--set", "run.start=3", wall, "--steps", 10, "--cells", "24x20",
                           "--precision", "single")
    assert (report["steps"], report["time"], report["cells"], report["precision"]) == (10, 8, [24, 20], "single")
    assert "iterations" not in report
    assert hearth.report(wall, "--until", 12.5)["time"] == 12.5


def test_a_reading_with_no_cells_is_null(hearth, wall):
    done = hearth("run", wall, "--json", "--set", "region.upper.rect=[1, 1, 2, 2]")
    report = json.loads(done.stdout)
    assert report["regions"]["upper"] == {"min": None, "mean": None, "max": None}
    assert re.search(r"warning: .*wall.toml:\d+.*upper", done.stderr)
    assert done.stderr == "".join(f"warning: {warning}\n" for warning in report["warnings"])


def test_warns_of_a_layer_that_the_grid_changes(hearth, wall):
    flags = ["--set", "region.upper.rect=[0, 34, 60, 40]"]
    warning = hearth("run", wall, *flags).stderr
    assert "6 mm thick, but 5 mm on the grid" in warning
    assert hearth("run", wall, *flags, "--cells", re.findall(r"cells = (\d+) fits", warning)[0]).stderr == ""


def test_warns_of_a_result_below_absolute_zero(hearth, wall):
    assert "below absolute zero" in hearth.report(wall, "--set", "region.upper.power=-1e5")["warnings"][0]


def test_says_where_a_flow_depends_on_the_grid(hearth, wall):
    flags = ["--set", "boundary.cold.side=left"]
    assert hearth.report(wall, *flags)["heat_flow_depends_on_grid"] == ["hot", "cold"]
    assert re.search(r"hot .* grows without limit", hearth("run", wall, *flags).stdout)


@pytest.mark.parametrize("flags, phrase", [
    ("--until 1,5", "decimal point"),
    ("--until nan", "seconds"),
    ("--until 5 --steps 5", "excludes"),
    ("--until 5 --set run.start=6", "before run.start"),
    ("--steps -1", "whole number"),
    ("--steps 1.5", "whole number"),
    ("--cells 0", "from 1"),
    ("--cells 10x", "WxH"),
    ("--cells 2000000", "limit"),
    ("--cells 99999999999999", "limit"),
    ("--cells 262144x262144 --backend cpu", "memory"),
    ("--backend gpu", "cuda"),
    ("--precision half", "single"),
    ("--kernel nonesuch", "nonesuch"),
    ("--set domain.cels=5", 'did you mean "cells"'),
    ("--frobnicate", "--frobnicate"),
    ("--history h.csv", "steady"),
    ("--until 5 --every 1", "--history"),
    ("--until 5 --every 0 --history h.csv", "above 0"),
    ("--until 5 --every 1e-9 --history h.csv", "limit"),
    ("--until 5 --history h.txt", ".csv"),
    ("--until 5 --history h.csv -o ./h.csv", "its own file"),
    ("--until 5 -o f%04d.png", "--every"),
    ("-o field.jpg", ".npy, .npz, .csv, .vti, .vtr, .png, .svg, .gif, .mp4 or .html"),
])
def test_wrong_usage(hearth, wall, flags, phrase):
    assert phrase in hearth.refusal("run", wall, *flags.split())
    assert os.listdir(hearth.folder) == ["wall.toml"]


def test_a_run_needs_an_end(hearth, wall):
    wall.write_text(wall.read_text().replace('until = "steady"', ""))
    assert "--until" in hearth.refusal("run", wall)


def test_a_fault_in_the_scene_names_its_line(hearth, wall):
    wall.write_text(wall.read_text().replace('"poor"', '"pour"'))
    assert 'wall.toml:8: domain.material: unknown material "pour"; did you mean "poor"?' in hearth.refusal("run", wall)


@pytest.mark.parametrize("power", ["sqrt(50-t)", "t < 50 ? 0 : 1e308"])
def test_a_run_that_turns_non_finite_fails_with_the_time_and_keeps_the_old_file(hearth, wall, power):
    (hearth.folder / "f.npy").write_text("old")
    done = hearth("run", wall, "--until", 100, "--set", f"region.upper.power={power}", "-o", "f.npy", status=1)
    assert 40 < float(re.findall(r"t = (\S+) s\b", done.stderr)[0]) <= 100 and done.stdout == ""
    assert (hearth.folder / "f.npy").read_text() == "old"


@pytest.mark.parametrize("title", ["short", "longer than a buffer" * 1000], ids=["short", "long"])
def test_a_report_that_cannot_be_printed_is_a_failure_that_spares_the_files(hearth, wall, title):
    with open("/dev/full", "w") as full:
        done = hearth("run", wall, "--set", f"title={title}", "-o", "f.npy", stdout=full, status=1)
    assert "standard output: its disk is full" in done.stderr
    assert (hearth.folder / "f.npy").exists()


@pytest.mark.large
def test_the_sweep_in_the_manual_runs_under_gnu_parallel(hearth, root):
    manual = (root / "docs/command-line.md").read_text()
    command = re.findall(r"```sh\n(parallel .*?)```", manual, re.DOTALL)[0]
    shutil.copy(root / "tests/samples/every-key.toml", hearth.folder / "wall.toml")
    environment = {**hearth.environment, "PATH": f"{hearth.path.parent}:{os.environ['PATH']}", "HOME": hearth.folder}
    subprocess.run(command, shell=True, check=True, cwd=hearth.folder, env=environment)
    for watts in (20, 40, 80):
        assert json.loads((hearth.folder / f"{watts}W.json").read_text())["heat_flow"]["heater"] == approx(watts)


def test_long_numbers_stay_apart_in_the_table(hearth, wall):
    table = hearth("run", wall, "--steps", 0, "--set", "domain.initial=-1.23456e-5").stdout
    assert re.search(r"upper( +-1.23456e-05){3}\n", table)
