"""Measures the package against NumPy, and against itself, on one thread with 64 waves.

Run it with a release build: `cargo xtask test packages` does. Each time is the quickest of many
short samples, taken in turn with its baseline's.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

import trochoid

POINTS, CHUNK, BATCH = 100_000, 1000, 4096


class Plain:
    """The quickest plain NumPy: float32, in chunks that stay in the cache."""

    def __init__(self, sea: trochoid.Sea) -> None:
        waves = sea.waves()
        k = np.stack([waves["kx"], waves["kz"]])
        self.k = k.astype("f4")
        self.back = (k / np.hypot(*k) * waves["horizontal"]).T.astype("f4")
        self.omega, self.phase = waves["omega"].astype("f4"), waves["phase"].astype("f4")
        self.amplitude = waves["amplitude"].astype("f4")

    def displacement(self, points: np.ndarray, time: float) -> np.ndarray:
        theta = points @ self.k + (self.phase - self.omega * time)
        moved = np.empty((*points.shape[:-1], 3), "f4")
        moved[..., ::2], moved[..., 1] = (
            -(np.sin(theta) @ self.back),
            np.cos(theta) @ self.amplitude,
        )
        return moved

    def height(self, points: np.ndarray, time: float) -> np.ndarray:
        offset, rest = self.phase - self.omega * time, points
        for _ in range(4):
            rest = points + np.sin(rest @ self.k + offset) @ self.back
        height: np.ndarray = np.cos(rest @ self.k + offset) @ self.amplitude
        return height


def chunked(query: Callable[[np.ndarray, float], np.ndarray], points: np.ndarray) -> np.ndarray:
    return np.concatenate([query(points[i : i + CHUNK], 12.5) for i in range(0, POINTS, CHUNK)])


def race(
    what: str, ours: Callable[[], object], base: Callable[[], object], items: int, calls: int = 1
) -> None:
    """Prints nanoseconds for each of `items` in a call, ours and the baseline's, and the ratios."""
    best, end = [np.inf, np.inf], time.perf_counter() + 3
    while time.perf_counter() < end:
        for index, work in enumerate((ours, base)):
            # This thread's own time, which other programs on the machine do not add to.
            start = time.thread_time()
            for _ in range(calls):
                work()
            best[index] = min(best[index], (time.thread_time() - start) * 1e9 / (calls * items))
    own, other = best
    print(f"{what:58}{own:9.1f}{other:10.1f}{other / own:8.2f}{own / other:8.2f}", flush=True)


def main() -> None:
    sea, random = (
        trochoid.Sea.jonswap(height=4, period=9, seed=7, physics=2),
        np.random.default_rng(1),
    )
    plain, points = Plain(sea), random.uniform(-500, 500, (POINTS, 2))
    narrow, times = points.astype("f4"), np.arange(POINTS) * 0.1
    assert np.allclose(
        chunked(plain.displacement, narrow)[:, ::2],
        sea.displacement(points, 12.5)[:, ::2],
        atol=0.01,
    )

    print(f"{'Nanoseconds':58}{'ours':>9}{'baseline':>10}{'speed':>8}{'cost':>8}")
    for name in "displacement", "height":
        ours, base = getattr(sea, name), getattr(plain, name)
        many = partial(ours, points, 12.5, threads=1)
        race(f"{name} of a point, against NumPy", many, partial(chunked, base, narrow), POINTS)
        series = partial(ours, points[0], times, threads=1)
        race(f"{name} in a time series, against a batch of points", series, many, POINTS)
        single = partial(ours, (12.0, -3.5), 12.5)
        race(
            f"{name} in a scalar call, against NumPy",
            single,
            partial(base, narrow[0], 12.5),
            1,
            500,
        )

    heights, periods = random.uniform(1, 3, BATCH), random.uniform(6, 10, BATCH)
    seas = trochoid.Sea.many(
        trochoid.Sea.jonswap, height=heights, period=periods, seed=range(BATCH), physics=2
    )
    one, places = trochoid.Sea.jonswap(height=2, period=8, physics=2), points[:BATCH]
    hulls = {
        "boat": trochoid.Hull.model("boat"),
        "4 m box": trochoid.Hull.box((4, 1, 2)),
        "1 m box": trochoid.Hull.box((1, 0.5, 1)),
        "8 probes": trochoid.Hull.box((4, 1, 2), probes=8),
    }
    for name, hull in hulls.items():
        batch = trochoid.SeaBatch(seas, hull, time=times[:BATCH], position=places, threads=1)
        # The baseline starts from states, so that it pays for its steps and little else.
        start = vars(trochoid.SeaBatch([one] * BATCH, hull, position=places).state)
        together = partial(
            one.simulate, hull, duration=4 / 60, every=4, threads=1, progress=False, **start
        )

        def apart(batch: trochoid.SeaBatch = batch) -> None:
            for _ in range(4):
                batch.step()

        race(f"a step of a {name} in its own sea, against in one sea", apart, together, 4 * BATCH)


if __name__ == "__main__":
    main()
