import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import hearth


def block(**keys):
    """Of 1,000 J/K, with a heater all through it."""
    scene = hearth.Scene(
        (0.1, 0.1), 10, "m", materials={"m": {"conductivity": 50, "density": 100, "specific_heat": 1000}}, **keys
    )
    return scene.add_region(name="heater", rect=(0, 0, 0.1, 0.1), power=10).add_probe("middle", (0.05, 0.05))


@pytest.mark.parametrize(
    "scene, flags, options",
    [
        ("thermal-bridge", "--set region.outside.ambient=-12", {"set": {"region.outside.ambient": -12}}),
        ("chip", "--until 3", {"until": 3}),
        ("packaged-chip", "", {}),
    ],
)
def test_a_run_gives_the_commands_report_and_field(command, backend, scene, flags, options):
    expected = command.report(scene, *flags.split(), "--backend", backend, "-o", "f.npz")
    result = pickle.loads(pickle.dumps(hearth.run(scene, backend=backend, **options)))
    assert result.report.keys() == expected.keys()
    assert (result.report["cells"], result.report["time"]) == (expected["cells"], expected["time"])
    for key in ("heat_flow", "temperature"):
        assert result.report[key] == approx(expected[key], rel=1e-6)
    field = np.load(command.folder / "f.npz")
    assert np.allclose(result.temperature, field["temperature"], rtol=1e-6, equal_nan=True)
    assert (result.body == (field["material"] >= 0)).all()
    for axis in "xyz"[: result.temperature.ndim]:
        assert getattr(result, axis) == approx(field[axis])
    assert result._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("grid", ["uniform", "fitted"])
def test_a_value_changes_between_steps_and_the_history_follows(backend, grid):
    simulation = hearth.Simulation(block(grid=grid), backend=backend)
    simulation.advance(0.3, every=0.1).set({"region.heater.power": 1000}).advance_to(2.3)
    history = simulation.history
    assert list(history.time) == [0, 0.1, 0.2, 0.3, 2.3]
    assert history.probes["middle"] == approx([20, 20.001, 20.002, 20.003, 22.003], abs=1e-6)
    assert history.heat_flow["heater"] == approx([10, 10, 10, 10, 1000])
    with pytest.raises(hearth.InputError, match="cannot go on to 1 s"):
        simulation.advance_to(1)
    assert simulation.reset().probes == approx({"middle": 20}) and simulation.time == 0


@pytest.mark.parametrize("grid", ["uniform", "fitted"])
def test_a_new_starting_temperature_waits_for_the_reset(backend, grid):
    simulation = hearth.Simulation(block(grid=grid), backend=backend).advance(100)
    assert simulation.set({"region.heater.initial": 50}).probes["middle"] == approx(21)
    assert simulation.reset().probes["middle"] == approx(50)


def test_a_junction_in_time_says_why_it_has_no_figures():
    with pytest.warns(hearth.HearthWarning, match="only from a steady solve"):
        assert "junction" not in hearth.run("room-corner", 60, set={"domain.cells": 8}).report


def test_a_second_solve_starts_warm(backend):
    simulation = hearth.Simulation("thermal-bridge", backend=backend).solve_steady()
    cold = simulation.report
    warm = simulation.set({"region.outside.ambient": -5.001}).solve_steady().report
    assert warm["iterations"] < cold["iterations"]
    assert warm["heat_flow"]["inside"] == approx(cold["heat_flow"]["inside"] * 25.001 / 25, rel=1e-6)


def test_converging_saving_and_warning(wall, tmp_path):
    result = hearth.run(wall, converge=0.01, save=[tmp_path / "r.html", tmp_path / "f.npy"])
    assert result.report["grid_error"]["probes"]["joint"] < 1e-3 and "Grid error" in (tmp_path / "r.html").read_text()
    assert (np.load(tmp_path / "f.npy") == result.temperature).all()
    with pytest.raises(hearth.InputError, match="cannot write"):
        hearth.run(wall, until=1e15, save=tmp_path / "gone/f.png")
    with pytest.warns(hearth.HearthWarning, match="below absolute zero"):
        assert hearth.run(block(), until=1000, set={"region.heater.power": -1000}).report["warnings"]


def tensor_of(field, backend):
    """And the address of its first cell."""
    if backend == "cpu":
        return (array := np.from_dlpack(field)), array.ctypes.data
    tensor = pytest.importorskip("torch").from_dlpack(field)
    assert tensor.is_cuda
    return tensor, tensor.data_ptr()


@pytest.mark.parametrize(
    "scene, precision",
    [
        ("chip", "single"),
        ("chip", "double"),
        ("rising-air", "single"),
        (
            {
                "domain": {"size": [7, 5, 3], "cells": 70, "material": "copper", "unit": "mm"},
                "boundary": [{"side": "left", "temperature": "100 + 9*y + 5*z"}],
            },
            "double",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:the fluid")
def test_a_shared_field_is_the_solvers_own_and_outlives_every_change(backend, scene, precision):
    simulation, untouched = (hearth.Simulation(scene, backend=backend, precision=precision).advance(0.01) for _ in "ab")
    held = []
    for change in (lambda: simulation.advance(0.01), lambda: simulation.set({"domain.cells": 35}), simulation.reset):
        tensor, address = tensor_of(simulation.field, backend)
        assert address == tensor_of(simulation.field, backend)[1]
        held.append((tensor, simulation.result()))
        change()
    assert np.array_equal(held[1][1].temperature, untouched.advance(0.01).array(), equal_nan=True)
    held.append((tensor_of(simulation.field, backend)[0], simulation.result()))
    simulation = change = None
    gc.collect()
    hearth.run(scene, until=0.02, backend=backend, precision=precision)  # it would take over memory that was freed
    for tensor, result in held:
        assert (np.array(tensor.tolist())[result.body] == result.temperature[result.body]).all()


def test_ctrl_c_stops_a_long_call_while_other_threads_run_and_the_run_goes_on(backend, capfd):
    simulation = hearth.Simulation(block(), set={"run.step": 1e-4}, backend=backend, progress=True)
    refusals = []

    def interrupt_once_there_is_a_bar():
        try:
            while "left" not in capfd.readouterr().err:
                threading.Event().wait(0.05)
            simulation.reset()
        except hearth.RunError as error:
            refusals.append(str(error))
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_once_there_is_a_bar, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        simulation.advance(1e9)
    assert refusals == ["this simulation is in use by another call"] and simulation.report["interrupted"]
    assert simulation.advance(0.001).probes["middle"] == approx(20 + simulation.time / 100)


def test_calls_leak_nothing():
    def resident_bytes_after(calls):
        for n in range(calls):
            hearth.run(scene, until=0.1, set={"region.heater.power": n}, backend="cpu")
            np.from_dlpack(hearth.Simulation(scene, backend="cpu").field)
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")

    scene = block()
    warm = resident_bytes_after(300)
    assert resident_bytes_after(2000) - warm < 1 << 20


def test_the_package_loads_no_opengl_and_carries_the_program():
    script = "import hearth; hearth.run('chip', 1, backend='cpu'); print(open('/proc/self/maps').read())"
    libraries = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "_core" in libraries and not any(name in libraries for name in ("libGL", "libX11", "libglfw"))
    assert hearth.__version__ in subprocess.check_output([sys.executable, "-m", "hearth", "--version"], text=True)


def test_the_viewer_says_when_it_has_no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    with pytest.raises(hearth.RunError, match="no display"):
        hearth.view(block())
