import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from dask.distributed import Client
from pytest import approx

import hearth

HOT = {"boundary.hot.temperature": [10, 20, 30, 40, 50, 60]}


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_results_come_in_order_and_a_failure_can_be_kept_among_them(wall, kind):
    expected = [result.report["probes"] for result in hearth.sweep(wall, HOT, backend="cpu")]
    assert len({probes["joint"] for probes in expected}) == 6
    with kind(2) as executor:
        assert [result.report["probes"] for result in hearth.sweep(wall, HOT, executor, backend="cpu")] == expected
        settings = [{}, {"domain.cells": 0}, {}]
        kinds = map(type, hearth.sweep(wall, settings, executor, backend="cpu", return_exceptions=True))
        assert list(kinds) == [hearth.Result, hearth.InputError, hearth.Result]
        with pytest.raises(hearth.InputError, match="domain.cells"):
            hearth.sweep(wall, settings, executor, backend="cpu")


def worker_and_gpu(_result):
    return os.getpid(), os.environ["CUDA_VISIBLE_DEVICES"]


def test_each_worker_takes_another_gpu(wall, tmp_path, monkeypatch):
    """The GPUs are names only, so the runs are on the CPU."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "GPU-a,GPU-b")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as one, ProcessPoolExecutor(1, context) as two:
        found = [hearth.sweep(wall, HOT, pool, keep=worker_and_gpu) for pool in (one, two)]
    assert [{gpu for _, gpu in runs} for runs in found] == [{"GPU-a"}, {"GPU-b"}]
    assert os.environ["CUDA_VISIBLE_DEVICES"] == "GPU-a,GPU-b"


def test_a_dask_cluster_finishes_a_sweep_though_a_worker_dies(wall, tmp_path, root, monkeypatch):
    death = tmp_path / "died"

    def die_once(result):
        if result.report["probes"]["joint"] > 20 and not death.exists():
            death.touch()
            os._exit(1)
        return result

    monkeypatch.syspath_prepend(root / "examples")
    import sweep as example

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    ) as client:
        results = hearth.sweep(wall, HOT, client, keep=die_once)
        losses = example.losses(client)
    assert death.exists()
    for result, expected in zip(results, hearth.sweep(wall, HOT), strict=True):
        assert result.temperature == approx(expected.temperature) and result.scene == expected.scene
    assert len(losses) == 20 and losses[18] == approx(hearth.run("thermal-bridge").report["heat_flow"]["inside"])
    assert losses[:4] == sorted(losses[:4]) and losses[::4] == sorted(losses[::4])
