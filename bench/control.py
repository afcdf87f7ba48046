"""Policies learned from bare tables and arrays, driving Gymnasium's tasks through `understudy act`."""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gymnasium
import h5py
import numpy as np
from common import DATA, PROGRAMS, Json, print_table, understudy

CARTPOLE = DATA / "demonstrations" / "cartpole"
SEEDS = 5

# Takes an observation, and whether it is an episode's first.
type Controller = Callable[[list[float], bool], Any]
type Act = Callable[[Json, bool], Json]


def mean_return(task: str, control: Controller, episodes: int, first_seed: int = 0) -> float:
    environment = gymnasium.make(task)
    returns = []
    for episode in range(episodes):
        observation, _ = environment.reset(seed=first_seed + episode)
        rewards: list[float] = []
        over = False
        while not over:
            observation, reward, terminated, truncated, _ = environment.step(
                control(observation.tolist(), not rewards)
            )
            rewards.append(float(reward))
            over = terminated or truncated
        returns.append(sum(rewards))
    return statistics.mean(returns)


@contextmanager
def learned(folder: Path, *inputs: object) -> Iterator[Act]:
    policy = folder / "control.policy"
    understudy("learn", *inputs, "-o", policy)
    command = [str(PROGRAMS / "understudy"), "act", str(policy)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def act(situation: Json, reset: bool) -> Json:
            assert process.stdin and process.stdout
            print(json.dumps({"situation": situation, "reset": reset}), file=process.stdin, flush=True)
            action: Json = json.loads(process.stdout.readline())["action"]
            return action

        yield act


def clones_return(
    folder: Path, inputs: list[object], task: str, episodes: int, steer: Callable[[Act], Controller]
) -> float:
    """The mean of several clones, each learned with its own seed and given its own episodes."""
    returns = []
    for seed in range(SEEDS):
        with learned(folder, *inputs, "--seed", seed + 1) as act:
            returns.append(mean_return(task, steer(act), episodes, seed * episodes))
    return statistics.mean(returns)


def by_arrays(act: Act) -> Controller:
    return lambda seen, reset: act({"observations": seen}, reset)["actions"]


def by_columns(act: Act) -> Controller:
    names = ["position", "velocity", "angle", "spin"]
    return lambda seen, reset: ["left", "right"].index(
        act(dict(zip(names, seen, strict=True)), reset)["push"]
    )


def swing_up(seen: list[float], _reset: bool) -> list[float]:
    """A scripted Pendulum teacher: it pumps energy in, then balances."""
    cosine, sine, spin = seen
    if cosine > 0.85:
        torque = -10 * math.atan2(sine, cosine) - 2 * spin
    else:
        torque = math.copysign(1, spin) * -(spin**2 / 2 + 15 * (cosine - 1))
    return [max(-2.0, min(2.0, torque))]


def record_pendulum(file: Path, episodes: int = 30) -> None:
    """Noise is added, as a trained teacher's sampled actions have."""
    random = np.random.default_rng(1)
    steps: list[tuple[list[float], list[float], bool]] = []

    def noisy(seen: list[float], reset: bool) -> list[float]:
        steps.append((seen, np.clip(random.normal(swing_up(seen, reset), 0.2), -2, 2).tolist(), reset))
        return steps[-1][1]

    mean_return("Pendulum-v1", noisy, episodes, first_seed=10_000)
    observations, actions, firsts = map(np.array, zip(*steps, strict=True))
    with h5py.File(file, "w") as arrays:
        arrays.update(
            observations=observations,
            actions=actions,
            rewards=np.zeros(len(steps)),
            terminals=np.roll(firsts, -1),
        )


def figures(episodes: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        record_pendulum(folder / "pendulum.hdf5")
        return {
            "CartPole-v1, from cartpole.hdf5": clones_return(
                folder, [CARTPOLE / "cartpole.hdf5"], "CartPole-v1", episodes, by_arrays
            ),
            "CartPole-v1, from cartpole.csv": clones_return(
                folder, [CARTPOLE / "cartpole.csv", "--actions", "push"], "CartPole-v1", episodes, by_columns
            ),
            "Pendulum-v1, from 30 noisy episodes": clones_return(
                folder, [folder / "pendulum.hdf5"], "Pendulum-v1", episodes, by_arrays
            ),
            "Pendulum-v1, its scripted teacher": mean_return("Pendulum-v1", swing_up, SEEDS * episodes),
        }


def report(_options: argparse.Namespace) -> None:
    print_table(["Task", "Mean return"], ([task, f"{score:.0f}"] for task, score in figures(100).items()))
