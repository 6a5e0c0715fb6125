"""The sweep is in test_sweeps.py, which has a cluster."""

import runpy

import nbformat
import numpy as np
from nbclient import NotebookClient
from pytest import approx


def test_the_heat_sink_is_smooth_in_its_fins_thickness_and_has_its_best_where_scipy_says(root):
    example = runpy.run_path(root / "examples/heat_sink.py")
    best = example["best_thickness"]()
    thicknesses = best * np.linspace(0.8, 1.2, 17)
    peaks = np.array([example["peak"](one) for one in thicknesses])
    curve = np.polynomial.Polynomial.fit(thicknesses, peaks, 4)
    assert np.abs(peaks - curve(thicknesses)).max() < 0.02 * np.ptp(peaks)
    assert thicknesses[peaks.argmin()] == approx(best, rel=0.04)


def test_the_controller_holds_its_target_before_and_after_the_draught(root):
    history = runpy.run_path(root / "examples/pid.py")["control"]()
    sensor, watts = history.probes["sensor"], history.heat_flow["heater"]
    assert sensor[[299, -1]] == approx(80, abs=0.02) and sensor.max() < 85 and sensor[300:].min() < 79.5
    assert watts[[299, -1]] == approx([15 * 0.01 * 60, 80 * 0.01 * 60], rel=0.03)


def test_the_notebook_runs_and_shows_its_pictures(root):
    notebook = nbformat.read(root / "examples/heat_sink.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": root / "examples"}}).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)
