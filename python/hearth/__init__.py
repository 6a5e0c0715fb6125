"""Hearth, a heat simulator. Temperatures are in °C, a scene's lengths in its own unit, and all else in SI.

>>> result = hearth.run("thermal-bridge", set={"region.outside.ambient": -10})
>>> result.report["heat_flow"]["outside"]
"""

from ._core import built_in_scenes
from ._core import version as __version__
from .errors import HearthError, HearthWarning, InputError, RunError
from .importers import import_board, import_dxf
from .importers.common import Part
from .result import History, Result
from .scene import Scene, library_materials
from .simulation import Simulation, run
from .sweeps import sweep
from .viewer import view

__all__ = [
    "HearthError",
    "HearthWarning",
    "History",
    "InputError",
    "Part",
    "Result",
    "RunError",
    "Scene",
    "Simulation",
    "__version__",
    "built_in_scenes",
    "import_board",
    "import_dxf",
    "library_materials",
    "run",
    "sweep",
    "view",
]
