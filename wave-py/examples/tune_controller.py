"""Tunes a PID controller for station keeping, and scores it on seas that it has not met.

It uses the cross-entropy method. Every candidate meets the same seas, side by side in one vector
environment. It needs `pip install trochoid[gym]`.
"""

import numpy as np
from numpy.typing import NDArray

from trochoid.gym import StationKeepingVector

Floats = NDArray[np.float64]

CANDIDATES, ELITE, SEAS, ROUNDS = 16, 4, 4, 4
TASK = {"axes": "ned", "duration": 40.0, "step": 0.1, "repeat": 2}

# The P, I and D gains on position, then the P and D gains on heading.
FIRST_GUESS = np.array([0.05, 0.002, 0.1, 0.3, 0.3])


def scores(gains: Floats, seeds: range) -> Floats:
    """The mean reward of each row of gains over these seas: 1 would be perfect."""
    env = StationKeepingVector(len(gains) * len(seeds), **TASK)
    seen, _ = env.reset(seed=[seed for _ in gains for seed in seeds])
    p, i, d, turn, damp = np.repeat(gains, len(seeds), axis=0).T[..., None]
    interval = env.task.step * env.task.repeat
    steps, total = round(env.task.duration / interval), np.zeros(env.num_envs)
    integral, running = np.zeros((env.num_envs, 2)), np.ones(env.num_envs, bool)
    for _ in range(steps):
        way, aside, velocity, yaw_rate = seen[:, :2], seen[:, 4:5], seen[:, 6:8], seen[:, 11:]
        integral += way.clip(-1, 1) * interval
        action = np.hstack([p * way + i * integral - d * velocity, turn * aside - damp * yaw_rate])
        seen, reward, lost, _, _ = env.step(action)
        total += reward * running
        running &= ~lost
    means: Floats = total.reshape(len(gains), -1).mean(axis=1) / steps
    return means


def main() -> Floats:
    random, mean, spread = np.random.default_rng(0), np.log(FIRST_GUESS), np.full(5, 1.2)
    for turn in range(ROUNDS):
        tried = random.normal(mean, spread, (CANDIDATES, 5))
        found = scores(np.exp(tried), range(turn * SEAS, (turn + 1) * SEAS))
        elite = tried[np.argsort(found)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.3
    results = scores(np.array([np.zeros(5), FIRST_GUESS, np.exp(mean)]), range(1000, 1032))
    print(f"Gains: {np.exp(mean).round(3)}")
    print("On 32 new seas: adrift {:.2f}, first guess {:.2f}, tuned {:.2f}".format(*results))
    return results


if __name__ == "__main__":
    main()
