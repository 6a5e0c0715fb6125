"""What the tests of the built program share. HEARTH names it; tests/run builds it first."""
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def heed_signals():
    """Under nohup or in a script's background they are ignored, and Hearth would leave them so."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


class Program:
    """Runs Hearth in a test's own folder, with no display."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        self.environment["XDG_RUNTIME_DIR"] = str(folder)

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": heed_signals, **options}
        return subprocess.Popen([self.path, *map(str, arguments)], cwd=self.folder, env=self.environment,
                                encoding="utf-8", **options)

    def __call__(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=300)
            finally:
                process.kill()
        assert process.returncode == status, stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def report(self, *arguments):
        return json.loads(self("run", *arguments, "--json").stdout)

    def refusal(self, *arguments):
        """The message for wrong input, which must come with status 2 and no result."""
        done = self(*arguments, status=2)
        assert done.stdout == ""
        return done.stderr


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def program_path():
    return Path(os.environ.get("HEARTH", ROOT / "build/hearth")).resolve()


@pytest.fixture
def hearth(program_path, tmp_path):
    return Program(program_path, tmp_path)


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def backend(request, program_path):
    trial = subprocess.run([program_path, "run", "fireplace", "--steps", "1", "--backend", request.param],
                           capture_output=True, text=True)
    if trial.returncode == 2 and "--backend cuda" in trial.stderr:
        pytest.skip(trial.stderr.strip())
    return request.param


@pytest.fixture
def run_text(hearth, backend):
    """The report of a scene that is given as text, on each back end."""
    def run(text, *flags):
        (hearth.folder / "scene.toml").write_text(text)
        return hearth.report("scene.toml", "--backend", backend, *flags)
    return run


@pytest.fixture
def wall(tmp_path):
    """tests/samples/wall.toml, in the test's folder."""
    path = tmp_path / "wall.toml"
    path.write_bytes((ROOT / "tests/samples/wall.toml").read_bytes())
    return path


@pytest.fixture
def write_slab(tmp_path):
    """A scene in three dimensions, whose temperature is 1000 · (x + 2y + 3z), in metres."""
    def write(grid):
        (tmp_path / "slab.toml").write_text(f"""
            domain = {{ grid = "{grid}", unit = "mm", size = [5, 4, 3], cells = 5, material = "glass" }}
            boundary = [{{ side = "all", temperature = "x + 2*y + 3*z" }}]
            region = [{{ rect = [0, 0, 5, 4], z = [0, 1], material = "m" }}]
            materials.m = {{ conductivity = 1, density = 1, specific_heat = 1 }}
            run.until = "steady" """)
        return "slab.toml"
    return write


@pytest.fixture
def shared_library(tmp_path):
    """Compiles C functions that stand in for those of a driver."""
    def build(name, source):
        subprocess.run(["g++", "-xc", "-shared", "-fPIC", "-o", tmp_path / name, "-"], input=source, text=True,
                       check=True)
        return tmp_path / name
    return build
