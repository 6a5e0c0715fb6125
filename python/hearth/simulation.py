"""Solving: step by step with a Simulation, or in one call with run()."""

import json
import math
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self, TypedDict, get_args

import numpy as np

from . import _core
from .errors import HearthWarning, InputError, without_made_up_place
from .keys import FilePath, Settings
from .progress import Progress
from .result import Array, History, Result
from .scene import Scene, SceneLike, scene_from

Backend = Literal["auto", "cuda", "cpu"]  # in the order of BackendChoice
Precision = Literal["double", "single"]
ArrayName = Literal["temperature", "material", "flux_x", "flux_y", "flux_z", "velocity_x", "velocity_y"]  # FieldArray
MOST_RECORDS = 10_000_000


def index_among(choices: Any, choice: str, what: str) -> int:
    if choice not in get_args(choices):
        raise InputError(f"{what} must be one of {', '.join(get_args(choices))}, not {choice!r}")
    return get_args(choices).index(choice)


class SharedField:
    """The solver's own temperatures, for `torch.from_dlpack`, `cupy.from_dlpack` or, on the CPU, `numpy.from_dlpack`.

    Nothing is copied. Read it only, and only where `Result.body` is true. It never changes: if it is still held when
    the simulation goes on, that moves to a copy on the same device."""

    def __init__(self, lent: _core.LentField, on_gpu: bool) -> None:
        self._lent, self._on_gpu = lent, on_gpu

    def __dlpack_device__(self) -> tuple[int, int]:
        return _core.dlpack_device(self._on_gpu)

    def __dlpack__(
        self, *, stream: Any = None, max_version: Any = None, dl_device: Any = None, copy: bool | None = None
    ) -> Any:
        """All work on the field is done, so no stream has to wait."""
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("this field is shared where it is; Simulation.array() copies it to the host")
        return self._lent.capsule(self._on_gpu)


class Simulation:
    """A scene with its temperatures and its clock, for a controller or an optimiser to drive.

    >>> oven = Simulation("oven.toml")
    >>> while oven.time < 600:
    ...     oven.set({"region.heater.power": 20 * (180 - oven.probes["air"])}).advance(1)

    Long calls release the GIL. After Ctrl-C it stays where it was stopped, and can go on.
    `progress` asks for a bar or forbids it; by default there is one on a terminal and in a notebook."""

    def __init__(
        self,
        scene: SceneLike,
        *,
        set: Settings | None = None,
        backend: Backend = "auto",
        precision: Precision = "double",
        progress: bool | None = None,
    ) -> None:
        self._scene = scene_from(scene, set)
        if backend == "auto" and (warning := _core.unusable_card_warning()):
            warnings.warn(warning, HearthWarning, stacklevel=2)
        self._core = _core.Simulation(
            self._scene._checked,
            index_among(Backend, backend, "backend"),
            bool(index_among(Precision, precision, "precision")),
        )
        self._progress = progress
        self._warned: dict[str, None] = {}
        self._rows: list[tuple[float, dict[str, float], dict[str, float]]] = []

    # Changing it.

    def set(self, settings: Settings) -> Self:
        """Changes values as Scene.set() does, and keeps the clock and the temperatures."""
        return self.edit(self.scene.set(settings))

    def edit(self, scene: SceneLike) -> Self:
        """The same with a whole new scene. The temperatures are carried over to a new grid."""
        scene = scene_from(scene)
        self._core.edit(scene._checked)
        self._scene = scene
        return self

    def advance(self, seconds: float, *, every: float | None = None) -> Self:
        """Lets so much time pass, as advance_to() does."""
        return self.advance_to(self.time + seconds, every=every)

    def advance_to(self, time: float, *, every: float | None = None) -> Self:
        """Lands on that reading of the clock. The history gets a row there, and at each multiple of `every`."""
        self._solve(time, every)
        return self._warn()

    def solve_steady(self) -> Self:
        """Starts from the present temperatures, so it is quick after a small change. The clock stays."""
        self._solve("steady")
        return self._warn()

    def reset(self) -> Self:
        """Goes back to the scene's starting temperatures and time, with no history."""
        self._core.reset()
        self._rows.clear()
        return self

    # Reading it.

    @property
    def scene(self) -> Scene:
        """A copy. Give it back with edit()."""
        return self._scene.copy()

    @property
    def time(self) -> float:
        """The clock, in seconds."""
        return self._core.time()

    @property
    def probes(self) -> dict[str, float]:
        """In °C, by name."""
        return dict(self._core.readings()[0])

    @property
    def heat_flow(self) -> dict[str, float]:
        """In watts into the body, by name."""
        return dict(self._core.readings()[1])

    @property
    def report(self) -> dict[str, Any]:
        """With the keys of `hearth run --json`. `wall_seconds` counts all solving since the start."""
        report: dict[str, Any] = json.loads(self._core.report())
        report["warnings"] = [without_made_up_place(warning) for warning in report["warnings"]]
        return report

    @property
    def history(self) -> History:
        """The rows that advance() and advance_to() have recorded."""

        def columns(rows: list[dict[str, float]]) -> dict[str, Array]:
            names = dict.fromkeys(name for row in rows for name in row)
            return {name: np.array([row.get(name, math.nan) for row in rows]) for name in names}

        return History(
            np.array([row[0] for row in self._rows]),
            columns([row[1] for row in self._rows]),
            columns([row[2] for row in self._rows]),
        )

    @property
    def field(self) -> SharedField:
        """The temperatures where they are, through DLPack. A fitted grid has no such array, and raises InputError."""
        return SharedField(self._core.lend_field(), self._core.on_gpu())

    def array(self, name: ArrayName = "temperature") -> Array:
        """A copy on the host, shaped as a Result's: °C, the material's index, W/m² or m/s."""
        return self._core.array(index_among(ArrayName, name, "an array's name"))

    def result(self) -> Result:
        """A copy of the present state."""
        temperature = self.array()
        edges = tuple(np.array(self._core.coordinates(axis, 0)) for axis in range(temperature.ndim))
        material = np.nan_to_num(self.array("material"), copy=False, nan=-1).astype(np.int32)
        return Result(self.report, temperature, material, self._core.material_names(), edges, self.history, self.scene)

    def save(self, path: FilePath) -> None:
        """Writes a field, a picture or an HTML report, by the name's ending, as `hearth run -o` does."""
        self._core.save(os.fspath(path))

    def _solve(self, end: float | Literal["steady"], every: float | None = None) -> None:
        with Progress(self.time, None if end == "steady" else end, self._progress) as progress:
            if end == "steady":
                return self._core.solve_steady(progress)
            stops = stops_between(self.time, end, every)
            if not self._rows:
                self._record()
            for stop in stops:
                self._core.advance_to(stop, progress)
                self._record()
                progress(stop)

    def _record(self) -> None:
        probes, flows = self._core.readings()
        if self._rows and self._rows[-1][0] == self.time:
            self._rows.pop()
        self._rows.append((self.time, dict(probes), dict(flows)))

    def _warn(self) -> Self:
        found = dict.fromkeys(map(without_made_up_place, self._core.warnings()))
        before, self._warned = self._warned, found
        for warning in found:
            if warning not in before:
                warnings.warn(warning, HearthWarning, stacklevel=3)
        return self


def stops_between(start: float, end: float, every: float | None) -> Iterator[float]:
    if every is None or not start < end < math.inf:
        return iter([end])
    if not (0 < every < math.inf and (end - start) / every <= MOST_RECORDS):
        raise InputError(f"every = {every} must be above 0, and give at most {MOST_RECORDS:,} rows")
    first, last = math.floor(start / every + 1e-9) + 1, math.ceil(end / every - 1e-9)
    # Rounded, so that 3 × 0.1 is 0.3.
    return (float(f"{n * every:.15g}") if n < last else end for n in range(min(first, last), last + 1))


class RunKeys(TypedDict, total=False):
    """What sweep() passes on to run()."""

    until: float | Literal["steady"] | None
    every: float | None
    converge: float | None
    backend: Backend
    precision: Precision


def run(
    scene: SceneLike,
    until: float | Literal["steady"] | None = None,
    *,
    set: Settings | None = None,
    every: float | None = None,
    converge: float | None = None,
    save: FilePath | Iterable[FilePath] = (),
    backend: Backend = "auto",
    precision: Precision = "double",
    progress: bool | None = None,
) -> Result:
    """Solves a scene, as `hearth run` does.

    until: the clock's last reading in seconds, or "steady"; by default the scene's `run.until`.
    set: values to change first, as in {"region.heater.power": 80}.
    every: the seconds between the rows of the history, which otherwise has only the start and the end.
    converge: refines the grid until the readings move by less than this share, and reports `grid_error`.
    save: files to write at the end, as Simulation.save() does."""
    problem = scene_from(scene, {**(set or {}), **({} if until is None else {"run.until": until})})
    end = problem._checked.until
    if end is None:
        raise InputError('the scene has no run.until; give until=SECONDS or until="steady"')
    if end == "steady" and every is not None:
        raise InputError("a steady solve has no time for `every`; give until=SECONDS")
    paths = [save] if isinstance(save, str | os.PathLike) else list(save)
    for path in paths:
        problem._checked.check_output(path)

    if converge is not None and not 0 < converge < 1:
        raise InputError(f"converge = {converge} must be between 0 and 1, as in 0.01 for 1%")

    study = None if converge is None else _core.GridStudy(problem._checked, converge)
    while True:
        simulation = Simulation(
            problem,
            set={"domain.cells": study.next_cells()} if study else None,
            backend=backend,
            precision=precision,
            progress=progress,
        )
        simulation._solve(end, every)
        if study:
            simulation._core.add_to(study)
        if not study or study.is_settled():
            break
    simulation._warn()
    for path in paths:
        simulation.save(path)
    return simulation.result()
