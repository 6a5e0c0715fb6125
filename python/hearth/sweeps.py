"""Many runs of one scene, on any executor."""

import fcntl
import functools
import itertools
import os
import shutil
import subprocess
import tempfile
import uuid
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack

from .errors import HearthWarning
from .keys import Settings
from .result import Result
from .scene import Scene, SceneLike, scene_from
from .simulation import RunKeys, run


def sweep(
    scene: SceneLike,
    settings: Iterable[Settings] | Mapping[str, Iterable[Any]],
    executor: Any = None,
    *,
    keep: Callable[[Result], Any] | None = None,
    return_exceptions: bool = False,
    **options: Unpack[RunKeys],
) -> list[Any]:
    """Runs the scene once for each of `settings`, and returns the Results in that order.

    settings: a list of what run() takes as `set`, or a mapping from keys to lists of values, for all their
        combinations with the last key changing fastest.
    executor: any of `concurrent.futures`, or a Dask client. Each worker process takes a GPU of its own while there are
        enough. Without one, the runs are made here, one after another.
    keep: is applied to each Result on its worker, so that only its answer travels back.
    return_exceptions: a failed run gives its exception in place of a result. Otherwise the first one is raised."""
    if isinstance(settings, Mapping):
        settings = [dict(zip(settings, values)) for values in itertools.product(*settings.values())]
    job = functools.partial(run_one, scene_from(scene), keep, options, this_process(os.getpid()))
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    futures = [] if executor is None else [executor.submit(job, one) for one in settings]
    waits = [functools.partial(job, one) for one in settings] if executor is None else [one.result for one in futures]
    results = []
    try:
        for n, wait in enumerate(waits):
            try:
                result, doubts = wait()
            except Exception as error:
                error.add_note(f"This was run {n} of the sweep, counted from 0.")
                if not return_exceptions:
                    raise
                result, doubts = error, []
            results.append(result)
            for doubt in doubts:
                warnings.warn(doubt, HearthWarning, stacklevel=2)
    finally:
        for future in futures:
            future.cancel()
    return results


@functools.cache
def this_process(_pid: int) -> uuid.UUID:
    """Unlike the process's number, it differs between machines."""
    return uuid.uuid4()


def run_one(
    scene: Scene, keep: Callable[[Result], Any] | None, options: RunKeys, caller: uuid.UUID, settings: Settings
) -> tuple[Any, list[str]]:
    """Also returns the warnings that the caller has not seen."""
    is_elsewhere = caller != this_process(os.getpid())
    if is_elsewhere and options.get("backend") != "cpu":
        take_a_gpu()
    result = run(scene, set=settings, progress=False, **options)
    return keep(result) if keep else result, result.report["warnings"] if is_elsewhere else []


def visible_gpus() -> list[str]:
    if (named := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [gpu for gpu in named.split(",") if gpu]
    if not shutil.which("nvidia-smi"):
        return []
    listing = subprocess.run(
        ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"], capture_output=True, text=True
    )
    return listing.stdout.split() if listing.returncode == 0 else []


@functools.cache
def take_a_gpu() -> None:
    """Hides all but one from this process. A lock file marks it as taken, and the system frees that when a worker
    dies. Once each GPU has a worker, each gets a second."""
    gpus = visible_gpus()
    if len(gpus) < 2:
        return
    folder = Path(tempfile.gettempdir(), f"hearth-gpus-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    for turn in itertools.count():
        for gpu in gpus:
            lock = os.open(folder / f"{gpu.replace('/', '-')}.{turn}", os.O_CREAT | os.O_RDONLY | os.O_NOFOLLOW, 0o600)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(lock)
                continue
            os.environ["CUDA_VISIBLE_DEVICES"] = gpu
            return
