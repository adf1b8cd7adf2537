"""A Gymnasium environment: hold a hull on station, heading along +X, in waves, wind and current.

    env = gymnasium.make_vec("trochoid.gym:Trochoid/StationKeeping-v0", num_envs=256)

It needs `pip install trochoid[gym]`, and is experimental. It uses only the public API, so copy
this file and change `Task`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

import trochoid

Array = NDArray[Any]
Info = dict[str, Any]


@dataclass(frozen=True)
class Task:
    """Both environments take these. A pair is the range that each episode draws from.

    An observation is four vectors in the body's axes: the way to the station in metres, the wanted
    heading, the velocity in m/s and the rates in rad/s. An action is from -1 to 1: a thrust ahead,
    one along the other level axis, and a moment that turns the bow that way.
    """

    hull: trochoid.Hull = field(default_factory=lambda: trochoid.Hull.model("boat"))
    axes: trochoid.types.AxesName = "y-up"
    controls: int = 0
    """If not 0, an action is instead this many of the hull's own controls."""
    thrust: float = 0.05
    """The most on each axis, as a share of the weight. The moment's arm is a quarter length."""
    height: tuple[float, float] = (0.1, 1.0)
    period: tuple[float, float] = (4.0, 9.0)
    wind: tuple[float, float] = (0.0, 10.0)
    current: float = 0.4
    """The most along each level axis, in m/s."""
    radius: float = 30.0
    """An episode ends this far from the station, in metres. It starts within a sixth of that."""
    duration: float = 60.0
    step: float = 1 / 30
    repeat: int = 6
    """Steps of the physics for each action."""
    threads: int | None = None

    def __post_init__(self) -> None:
        if self.controls not in range(9):
            raise ValueError(f"controls must be from 0 to 8, got {self.controls}")
        for name in "thrust", "radius", "duration":
            if not 0 < getattr(self, name) < np.inf:
                raise ValueError(f"{name} must be positive and finite, got {getattr(self, name)}")

    def episode(self, random: np.random.Generator) -> tuple[trochoid.Sea, Array]:
        """A sea, and where the hull starts in it: two coordinates and a heading."""
        waves, veer, heading = random.uniform([-180, -30, -45], [180, 30, 45])
        sea = trochoid.Sea.jonswap(
            random.uniform(*self.height),
            random.uniform(*self.period),
            direction=waves,
            wind=trochoid.Wind(random.uniform(*self.wind), waves + veer, gusts=0.1),
            current=random.uniform(-self.current, self.current, 2),
            seed=int(random.integers(2**63)),
            physics=2,
            axes=self.axes,
        )
        return sea, np.append(random.uniform(-1, 1, 2) * self.radius / 6, heading)

    def act(self, action: Array, state: trochoid.State) -> trochoid.types.Actions:
        if self.controls:
            return {"controls": action}
        ahead, aside = np.eye(3)[self.level]
        thrust = action * (self.thrust * self.hull.mass * trochoid.GRAVITY)
        arm = np.ptp(self.hull.bounds[:, 0]) / 4
        return {
            "force": state.to_world(thrust[:, :1] * ahead + thrust[:, 1:2] * aside),
            "torque": state.to_world(thrust[:, 2:] * arm * np.cross(ahead, aside)),
        }

    def judge(self, state: trochoid.State, action: Array) -> tuple[Array, Array, Array]:
        """The observation, the reward from 0 to 1, and whether it has drifted off or capsized."""
        way = np.zeros_like(state.position)
        way[:, self.level] = -state.position[:, self.level]
        parts = state.to_body(way), state.to_body((1, 0, 0)), state.body_velocity, state.body_rates
        squared = np.square(way).sum(axis=1)
        cost = squared + 2 * (1 - parts[1][:, 0]) + 0.1 * np.square(action).sum(axis=1)
        lost = (squared > self.radius**2) | (abs(state.roll) > 90)
        return np.hstack(parts).clip(-1e4, 1e4).astype(np.float32), 1 / (1 + cost), lost

    @property
    def level(self) -> list[int]:
        return [0, 2] if self.axes == "y-up" else [0, 1]


class StationKeepingVector(VectorEnv[Array, Array, Array]):
    """Each hull has its own sea. Number i, from a seed, is `StationKeeping` from that seed + i."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, **task: Any) -> None:
        self.task, self.num_envs = Task(**task), num_envs
        self.single_action_space = Box(-1, 1, (self.task.controls or 3,))
        self.single_observation_space = Box(-1e4, 1e4, (12,))
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        seas, own = [trochoid.Sea(physics=2, axes=self.task.axes)] * num_envs, self.task
        self.batch = trochoid.SeaBatch(seas, own.hull, step=own.step, threads=own.threads)
        self.ended = np.ones(num_envs, bool)

    def reset(
        self, *, seed: int | list[int] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        if seed is not None:
            seeds = seed if isinstance(seed, list) else range(seed, seed + self.num_envs)
            if len(seeds) != self.num_envs:
                raise ValueError(f"seed must be one number, or a list of {self.num_envs}")
            self.randoms = [seeding.np_random(one)[0] for one in seeds]
        self.restart(np.ones(self.num_envs, bool))
        return self.task.judge(self.batch.state, np.zeros((self.num_envs, 0)))[0], {}

    def restart(self, chosen: Array) -> None:
        episodes = [self.task.episode(self.randoms[index]) for index in np.flatnonzero(chosen)]
        seas, starts = [sea for sea, _ in episodes], np.array([start for _, start in episodes])
        rotation = trochoid.rotation(heading=starts[:, 2], axes=self.task.axes)
        self.batch.reset(chosen, seas=seas, position=starts[:, :2], rotation=rotation)
        self.ended = np.zeros(self.num_envs, bool)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        action, fresh = np.asarray(actions, float).clip(-1, 1), self.ended
        if action.shape != self.action_space.shape or np.isnan(action).any():
            raise ValueError(f"actions must be numbers of the shape {self.action_space.shape}")
        self.batch.step(self.task.repeat, **self.task.act(action, self.batch.state))
        if fresh.any():
            self.restart(fresh)
        observation, reward, lost = self.task.judge(self.batch.state, action)
        lost, late = lost & ~fresh, self.batch.time > self.task.duration - 1e-9
        self.ended = lost | late
        return observation, np.where(fresh, 0.0, reward), lost, late, {}


class StationKeeping(gymnasium.Env[Array, Array]):
    """One hull. `Task` has the arguments."""

    def __init__(self, **task: Any) -> None:
        self.vector = StationKeepingVector(1, **task)
        self.action_space = self.vector.single_action_space
        self.observation_space = self.vector.single_observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.vector.randoms = [self.np_random]
        return self.vector.reset()[0][0], {}

    def step(self, action: ArrayLike) -> tuple[Array, float, bool, bool, Info]:
        observation, reward, lost, late, info = self.vector.step(np.asarray(action)[None])
        return observation[0], float(reward[0]), bool(lost[0]), bool(late[0]), info


gymnasium.register(
    "Trochoid/StationKeeping-v0",
    entry_point=f"{__name__}:StationKeeping",
    vector_entry_point=f"{__name__}:StationKeepingVector",
)
