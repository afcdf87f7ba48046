"""Our PPO from scratch beside Stable-Baselines3's, on CartPole."""

import argparse
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import Any

import gymnasium
from common import ROOT, import_package, print_table
from control import mean_return

TASK = "CartPole-v1"
EPISODES = 20
SEEDS = range(1, 11)
ROUND = 1024


def ours(steps: int, seed: int) -> tuple[int, float]:
    """Its rounds are whole episodes, so it returns the steps that it really took too."""
    package, gym = import_package(), import_package("understudy.gym")
    regimen = package.Regimen(decisions_a_round=ROUND, lanes=1, epochs=10, batches=16, rate=3e-4, trust=0.95)
    trained = package.ScratchPolicy(
        gym.schema_for(gymnasium.make(TASK)),
        lambda: gym.Sparring(gymnasium.make(TASK)),
        package.TuneOptions(decisions=steps, seed=seed, regimen=regimen),
    )

    def control(seen: list[float], _reset: bool) -> Any:
        return trained.act({"observations": seen})["actions"]

    return trained.rounds[-1].decisions, mean_return(TASK, control, EPISODES)


def peer(steps: int, seed: int, round_steps: int) -> float:
    script = [ROOT / ".pixi/envs/sb3/bin/python", ROOT / "bench/cartpole_peer.py"]
    command = [str(part) for part in [*script, steps, seed, round_steps, EPISODES]]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def report(_options: argparse.Namespace) -> None:
    def row(steps: int) -> list[str]:
        taken, own = zip(*(ours(steps, seed) for seed in SEEDS), strict=True)
        with ThreadPoolExecutor(2) as pool:
            peers = [list(pool.map(peer, taken, SEEDS, repeat(size))) for size in (2048, ROUND)]
        cells = (
            f"{statistics.mean(each):.0f} ({min(each):.0f} to {max(each):.0f})" for each in (own, *peers)
        )
        return [f"{statistics.mean(taken):,.0f}", *cells]

    print_table(["Steps", "Ours", "Stable-Baselines3", "With our rounds"], map(row, [10_000, 25_000]))
