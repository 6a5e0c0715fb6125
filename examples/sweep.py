"""A balcony's heat loss for twenty pairs of slab and insulation, on Dask.

Give a scheduler's address to use a cluster; without one it starts two workers here."""

import sys

from dask.distributed import Client

import hearth

SLABS = [0.2, 0.5, 1.0, 1.65, 2.3]  # W/mK
INSULATIONS = [0.015, 0.025, 0.037, 0.045]


def heat_loss(result: hearth.Result) -> float:
    return float(result.report["heat_flow"]["inside"])


def losses(client: Client) -> list[float]:
    settings = {"materials.reinforced concrete.conductivity": SLABS, "materials.mineral wool.conductivity": INSULATIONS}
    return hearth.sweep("thermal-bridge", settings, client, keep=heat_loss, until="steady")


if __name__ == "__main__":
    with Client(sys.argv[1]) if sys.argv[1:] else Client(n_workers=2, threads_per_worker=1) as dask:
        watts = iter(losses(dask))
    print("slab  ", *(f"{k:6}" for k in INSULATIONS))
    for slab in SLABS:
        print(f"{slab:<6}", *(f"{next(watts):6.2f}" for _ in INSULATIONS))
