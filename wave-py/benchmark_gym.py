"""Measures the vector environment against a bare `SeaBatch`, on 256 boats with their own seas.

    python benchmark_gym.py [PYTHON]

PYTHON is an interpreter that has 0.1.0 installed, for the baseline. Both must be release builds.
Each figure is the median of several samples, taken in turn with the others'.
"""

import os
import statistics
import subprocess
import sys
import time

import numpy as np

from trochoid.gym import StationKeepingVector

BOATS, ROUNDS = 256, 7

BARE = f"""
import time, numpy as np, trochoid
random = np.random.default_rng(0)
heights, periods = random.uniform(0.1, 1, {BOATS}), random.uniform(4, 9, {BOATS})
seas = trochoid.Sea.many(trochoid.Sea.jonswap, height=heights, period=periods, seed=range({BOATS}))
hull = trochoid.Hull.model("boat")
batch = trochoid.SeaBatch(seas, hull, step=1 / 30, threads=1)
start = time.perf_counter()
for _ in range(240):
    batch.step()
print({BOATS} * 240 / (time.perf_counter() - start), len(hull.faces))
"""


def bare(python: str) -> float:
    rate, faces = subprocess.check_output([python, "-c", BARE], text=True).split()
    assert int(faces) == len(StationKeepingVector().task.hull.faces), "the hulls must be the same"
    return float(rate)


def environment(threads: int, repeat: int = 6) -> float:
    """Steps of the physics a second. An episode's share of a reset is counted."""
    env = StationKeepingVector(BOATS, threads=threads, repeat=repeat)
    start = time.perf_counter()
    env.reset(seed=0)
    reset, start = time.perf_counter() - start, time.perf_counter()
    for _ in range(240 // repeat):
        env.step(np.zeros((BOATS, 3)))
    share = 240 * env.task.step / env.task.duration
    return BOATS * 240 / (time.perf_counter() - start + share * reset)


def main() -> None:
    cores = min(os.cpu_count() or 1, 16)
    cases = {f"SeaBatch of {python}": (bare, python) for python in [*sys.argv[1:], sys.executable]}
    rates: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        found = {name: work(python) for name, (work, python) in cases.items()}
        found["Environment, an action at every step"] = environment(1, repeat=1)
        for threads in (2**power for power in range(cores.bit_length())):
            found[f"Environment, threads={threads}"] = environment(threads)
        for name, rate in found.items():
            rates.setdefault(name, []).append(rate)
    medians = {name: statistics.median(samples) for name, samples in rates.items()}
    for name, rate in medians.items():
        print(f"{name:60}{rate:10,.0f} steps/s{rate / next(iter(medians.values())):7.2f}")


if __name__ == "__main__":
    main()
