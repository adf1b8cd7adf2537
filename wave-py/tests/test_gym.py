"""The Gymnasium environment."""

import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from dask.distributed import Client
from gymnasium.utils.env_checker import check_env

from trochoid import Hull
from trochoid.gym import StationKeeping, StationKeepingVector

ID = "trochoid.gym:Trochoid/StationKeeping-v0"


def rollout(env, seed, steps=12):
    random, seen = np.random.default_rng(0), [env.reset(seed=seed)[0].tobytes()]
    for _ in range(steps):
        results = env.step(random.uniform(-1, 1, env.action_space.shape))[:4]
        seen += [np.asarray(result).tobytes() for result in results]
    return seen


@pytest.mark.parametrize("task", [{}, {"axes": "enu", "controls": 2}])
def test_it_passes_gymnasiums_checker(task):
    check_env(gymnasium.make(ID, **task).unwrapped)


def test_the_vector_gives_the_bits_of_single_environments_through_resets_on_any_threads():
    task = {"duration": 1.0, "hull": Hull.box((3, 1, 2))}
    expected = rollout(gymnasium.make_vec(ID, 12, vectorization_mode="sync", **task), 5)
    assert any(any(truncated) for truncated in expected[4::4])
    for threads in 1, 2, 5:
        env = gymnasium.make_vec(ID, 12, threads=threads, **task)
        assert isinstance(env, StationKeepingVector) and rollout(env, 5) == expected
    assert rollout(env, 6) != expected


@pytest.mark.filterwarnings("default")
def test_an_episode_replays_from_its_seed_from_a_pickle_and_on_dask():
    def episode(env, seed):
        env.reset(seed=seed)
        return b"".join(env.step([0.3, -0.2, 0.1])[0].tobytes() for _ in range(50))

    env = StationKeeping()
    here = [episode(env, seed) for seed in (1, 2, 1)]
    assert here[0] == here[2] != here[1]
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert client.gather([client.submit(episode, env, seed) for seed in (1, 2, 1)]) == here
    copy = pickle.loads(pickle.dumps(env))
    assert copy.step([0, 1, 0])[0].tobytes() == env.step([0, 1, 0])[0].tobytes()


@pytest.mark.parametrize(
    ("axes", "aside", "yaw"), [("y-up", 8, -10), ("enu", 7, 11), ("ned", 7, 11)]
)
def test_actions_push_as_the_help_says_and_drifting_off_ends_it(axes, aside, yaw):
    env = StationKeepingVector(3, axes=axes, height=(0, 0), wind=(0, 0), current=0, radius=6)
    env.reset(seed=0)
    for _ in range(5):
        seen = env.step(np.eye(3))[0]
    assert min(seen[0, 6], seen[1, aside], np.sign(yaw) * seen[2, abs(yaw)]) > 0.05
    assert any(env.step(np.eye(3))[2][0] for _ in range(60))
    with pytest.raises(ValueError, match="actions must be numbers"):
        env.step(np.full((3, 3), np.nan))


def test_importing_the_package_imports_only_numpy():
    script = """
import sys, numpy
before = set(sys.modules)
import trochoid
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - {"numpy"} == {"trochoid"}
