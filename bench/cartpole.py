"""Our PPO from scratch beside Stable-Baselines3's, on CartPole."""

import argparse
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gymnasium
from common import ROOT, import_package, print_table
from control import mean_return

TASK = "CartPole-v1"
EPISODES = 20
SEEDS = range(1, 6)


def ours(steps: int, seed: int) -> tuple[int, float]:
    """Its rounds are whole episodes, so it returns the steps that it really took too."""
    package, gym = import_package(), import_package("understudy.gym")
    regimen = package.Regimen(decisions_a_round=2048, lanes=1, epochs=10, batches=32, trust=0.95)
    trained = package.ScratchPolicy(
        gym.schema_for(gymnasium.make(TASK)),
        lambda: gym.Sparring(gymnasium.make(TASK)),
        package.TuneOptions(decisions=steps, seed=seed, regimen=regimen),
    )

    def control(seen: list[float], _reset: bool) -> Any:
        return trained.act({"observations": seen})["actions"]

    return trained.rounds[-1].decisions, mean_return(TASK, control, EPISODES)


def peer(steps: int, seed: int) -> float:
    command = [ROOT / ".pixi/envs/sb3/bin/python", ROOT / "bench/cartpole_peer.py", steps, seed, EPISODES]
    return float(subprocess.run([str(part) for part in command], stdout=subprocess.PIPE, check=True).stdout)


def report(_options: argparse.Namespace) -> None:
    def row(steps: int) -> list[str]:
        taken, own = zip(*(ours(steps, seed) for seed in SEEDS), strict=True)
        with ThreadPoolExecutor(2) as pool:
            peers = list(pool.map(peer, taken, SEEDS))
        cells = (f"{statistics.mean(each):.0f} ({min(each):.0f} to {max(each):.0f})" for each in (own, peers))
        return [f"{statistics.mean(taken):,.0f}", *cells]

    print_table(["Steps", "Ours", "Stable-Baselines3"], map(row, [10_000, 25_000]))
