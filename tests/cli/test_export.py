"""Every output, opened with a reader that Hearth had no part in."""
import csv
import os
import resource

import numpy as np
import pytest
from pytest import approx
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLRectilinearGridReader

STEADY_ROWS = np.array([10, 30, 50, 70, 82.5, 87.5, 92.5, 97.5])  # of wall.toml, from the bottom up
HOLE = "\n[[region]]\nrect = [0, 0, 10, 5]\nflux = 0\n"  # the first two cells


def read_vti(path):
    reader = vtkXMLImageDataReader() if path.suffix == ".vti" else vtkXMLRectilinearGridReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def cell_array(image, name):
    return vtk_to_numpy(image.GetCellData().GetArray(name))


def read_history(path):
    with open(path, newline="", encoding="utf-8") as file:
        names, *rows = csv.reader(file)
    return dict(zip(names, np.array(rows, float).T))


def test_npy_has_the_bottom_row_first_and_csv_the_top(hearth, wall):
    hearth("run", wall, "-o", "f.npy", "-o", "我的 field.CSV")
    field = np.load(hearth.folder / "f.npy")
    assert field == approx(np.tile(STEADY_ROWS[:, None], 12))
    assert (np.loadtxt(hearth.folder / "我的 field.CSV", delimiter=",") == field[::-1]).all()


def test_vti_is_in_metres_with_materials_and_flux(hearth, wall):
    hearth("run", wall, "-o", "f.vti")
    image = read_vti(hearth.folder / "f.vti")
    assert image.GetBounds() == approx((0, 0.06, 0, 0.04, 0, 0))
    assert cell_array(image, "temperature") == approx(STEADY_ROWS.repeat(12))
    assert cell_array(image, "heat_flux") == approx(np.tile([0, -4000, 0], (96, 1)), abs=0.01)
    names = image.GetFieldData().GetAbstractArray("material_names")
    assert [names.GetValue(i) for i in cell_array(image, "material")] == ["poor"] * 48 + ['<好> & "good"'] * 48


def test_an_insulated_hole_has_no_value_in_any_format(hearth, wall):
    wall.write_text(wall.read_text() + HOLE)
    hearth("run", wall, "--until", 7, "-o", "f.npy", "-o", "f.csv", "-o", "f.vti", "-o", "f.png")
    image = read_vti(hearth.folder / "f.vti")
    for field in (np.load(hearth.folder / "f.npy"), np.loadtxt(hearth.folder / "f.csv", delimiter=",")[::-1],
                  cell_array(image, "temperature")):
        assert list(np.flatnonzero(np.isnan(field))) == [0, 1]
    assert list(np.flatnonzero(cell_array(image, "material") == -1)) == [0, 1]
    assert image.GetFieldData().GetArray("TimeValue").GetValue(0) == 7


def test_a_grid_of_several_bands_comes_out_whole(hearth, wall):
    start = np.random.default_rng(1).integers(0, 100, (1000, 1500))
    np.save(hearth.folder / "start.npy", start)
    hearth("run", wall, "--cells", 1500, "--steps", 0, "--set", "domain.initial=start.npy",
           "-o", "f.npy", "-o", "f.csv", "-o", "f.vti")
    assert (np.load(hearth.folder / "f.npy") == start).all()
    assert (np.loadtxt(hearth.folder / "f.csv", delimiter=",") == start[::-1]).all()
    assert (cell_array(read_vti(hearth.folder / "f.vti"), "temperature") == start.ravel()).all()


@pytest.mark.parametrize("convert", [np.float32, np.int32, np.asfortranarray])
def test_a_starting_field_is_read_as_numpy_saves_it(hearth, wall, convert):
    start = np.arange(96.0).reshape(8, 12)
    np.save(hearth.folder / "start.npy", convert(start))
    hearth("run", wall, "--steps", 0, "--set", "domain.initial=start.npy", "-o", "f.npy")
    assert (np.load(hearth.folder / "f.npy") == start).all()


@pytest.mark.parametrize("start, phrase", [
    (np.zeros((12, 8)), "needs (8,12)"),
    (np.zeros((8, 12), complex), "float64"),
])
def test_a_starting_field_that_does_not_fit_is_refused(hearth, wall, start, phrase):
    np.save(hearth.folder / "start.npy", start)
    wall.write_text(wall.read_text().replace("cells = 12", 'cells = 12\ninitial = "start.npy"'))
    message = hearth.refusal("run", wall)
    assert "wall.toml:8: domain.initial" in message and "start.npy" in message and phrase in message


def test_history_follows_probes_and_flows_to_the_end(hearth, wall):
    report = hearth.report(wall, "--until", 0.35, "--history", "h.csv", "--every", 0.1, "-o", "f.npy")
    history = read_history(hearth.folder / "h.csv")
    assert list(history["time"]) == [0, 0.1, 0.2, 0.3, 0.35]
    assert history["joint"][[0, -1]] == approx([20, report["probes"]["joint"]])
    assert history["heat_flow.hot"][-1] == report["heat_flow"]["hot"]
    assert sorted(os.listdir(hearth.folder)) == ["f.npy", "h.csv", "wall.toml"]


def test_history_of_a_run_counted_in_steps(hearth, wall):
    report = hearth.report(wall, "--steps", 9, "--set", "run.step=0.5", "--history", "h.csv", "--every", 2)
    assert report["steps"] == 9
    assert list(read_history(hearth.folder / "h.csv")["time"]) == [0, 2, 4, 4.5]


def test_names_stay_text(hearth, wall):
    name = '=SUM(A1), "表面"\n<b>{}%s'
    report = hearth.report(wall, "--until", 1, "--history", "h.csv", "--set", f"probe.0.name={name}")
    assert list(report["probes"]) == [name]
    assert list(read_history(hearth.folder / "h.csv"))[1] == "'" + name


@pytest.mark.parametrize("output, first", [("f%03d.npy", "f000.npy"), ("f.npy", "f-0000.npy")])
def test_frames_are_numbered_and_match_runs_of_their_length(hearth, wall, output, first):
    hearth("run", wall, "--until", 30, "--set", "run.step=1", "--every", 10, "-o", output)
    frames = sorted(hearth.folder.glob("*.npy"))
    assert len(frames) == 4 and frames[0].name == first
    hearth("run", wall, "--until", 20, "--set", "run.step=1", "-o", "alone.npy")
    assert np.load(frames[2]) == approx(np.load(hearth.folder / "alone.npy"), abs=1e-9)


def test_a_resumed_film_goes_on_with_its_numbers(hearth, wall):
    hearth("run", wall, "--set", "run.start=25", "--until", 40, "--every", 10, "-o", "%d.png")
    assert sorted(path.name for path in hearth.folder.glob("*.png")) == ["3.png", "4.png"]


@pytest.mark.parametrize("flags", ["-o gone/f.npy", "--history gone/h.csv", "--every 1e8 -o gone/%d.png"])
def test_an_unwritable_output_is_found_before_an_endless_run(hearth, wall, flags):
    assert "cannot write gone/" in hearth.refusal("run", wall, "--steps", "1e14", *flags.split())


def test_a_full_disk_leaves_the_old_file_and_writes_what_fits(hearth, wall):
    def fill_the_disk_at_2000_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (hearth.folder / "f.vti").write_text("old")
    done = hearth("run", wall, "-o", "f.vti", "-o", "f.npy", status=1, preexec_fn=fill_the_disk_at_2000_bytes)
    assert "cannot write f.vti" in done.stderr
    assert (hearth.folder / "f.vti").read_text() == "old"
    assert np.load(hearth.folder / "f.npy").shape == (8, 12)
    assert sorted(os.listdir(hearth.folder)) == ["f.npy", "f.vti", "wall.toml"]


@pytest.mark.parametrize("grid, ending", [("uniform", "vti"), ("uniform", "vtr"), ("fitted", "vtr")])
def test_a_field_in_three_dimensions_has_its_layers_first(hearth, write_slab, grid, ending):
    hearth("run", write_slab(grid), "-o", "f.npz", "-o", f"f.{ending}", "-o", "f.npy")
    field = np.load(hearth.folder / "f.npz")
    z, y, x = np.meshgrid(field["z"], field["y"], field["x"], indexing="ij")
    assert field["temperature"] == approx(1000 * (x + 2 * y + 3 * z), abs=1e-5)
    assert (field["material"] == (z < 0.001)).all() and field["z_edges"][-1] == approx(0.003)
    image = read_vti(hearth.folder / f"f.{ending}")
    assert image.GetBounds() == approx((0, 0.005, 0, 0.004, 0, 0.003))
    assert (cell_array(image, "temperature") == field["temperature"].ravel()).all()
    assert cell_array(image, "heat_flux") == approx(np.tile([-1000, -2000, -3000], (x.size, 1)), abs=0.1)

    hearth("run", "slab.toml", "--until", 0, "--set", "domain.initial=f.npy", "-o", "again.npy")
    assert (np.load(hearth.folder / "again.npy") == field["temperature"]).all()
    assert ".npz" in hearth.refusal("run", "slab.toml", "-o", "f.csv")
