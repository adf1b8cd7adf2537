"""Sweeps sea states on a local Dask cluster. Seas and hulls pickle, so it equals a serial run."""

from typing import Any

import numpy as np
from dask import distributed

import trochoid

HEIGHTS, PERIODS = np.array([1.0, 2.0, 3.0]), np.array([5.0, 8.0])


def roll(sea: trochoid.Sea, hull: trochoid.Hull) -> float:
    """The root mean square of roll, in degrees."""
    run = sea.simulate(hull, duration=30, step=1 / 30, threads=1, progress=False)
    return float(np.sqrt(np.mean(run.roll**2)))


def main() -> tuple[np.ndarray, np.ndarray]:
    """Roll for each height and period: from the cluster, and from this process."""
    boat = trochoid.Hull.model("boat", physics=2)
    seas = trochoid.Sea.many(
        trochoid.Sea.jonswap, height=HEIGHTS[:, None], period=PERIODS, direction=90, physics=2
    )
    client: Any = distributed.Client
    with client(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        shared = cluster.gather(cluster.map(roll, seas, hull=boat))
    serial = [roll(sea, boat) for sea in seas]
    return np.reshape(shared, (len(HEIGHTS), -1)), np.reshape(serial, (len(HEIGHTS), -1))


if __name__ == "__main__":
    shared, serial = main()
    print(shared, "equals the serial run:", np.array_equal(shared, serial))
