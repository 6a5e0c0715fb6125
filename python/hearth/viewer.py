"""The window, which is a program of its own, so that the rest needs no OpenGL."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .errors import RunError
from .scene import Scene, SceneLike, scene_from

PROGRAM = Path(__file__).parent / "bin" / "hearth"


def program_environment() -> dict[str, str]:
    """With this interpreter as the one that runs the importers."""
    return {"HEARTH_PYTHON": sys.executable, **os.environ}


def view(scene: SceneLike = "rising-air") -> Scene:
    """Opens a copy of the scene in the viewer, and waits until that is closed. Returns the copy as Save left it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        scene_from(scene).save(path)
        done = subprocess.run(
            [PROGRAM, "view", path], env=program_environment(), stderr=subprocess.PIPE, text=True, errors="replace"
        )
        if done.returncode != 0:
            raise RunError(done.stderr.strip().removeprefix("error: ") or f"the viewer ended with {done.returncode}")
        return Scene.load(path)
