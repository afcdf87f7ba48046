"""What the runtime costs a game in time and space, against ONNX Runtime running a 128 x 128 network."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from common import PROGRAMS, ROOT, Json, print_table, understudy

USUAL = "100000"
SIZES = ["10000", USUAL, "1000000"]


def run(*command: object) -> bytes:
    return subprocess.run([str(part) for part in command], stdout=subprocess.PIPE, check=True).stdout


def print_calls(calls: Json) -> None:
    names = {size: f"Decide, {int(size):,} samples" for size in SIZES}
    names |= {"record": "Record a sample", "network": "ONNX Runtime"}

    def cell(name: str, figure: str, state: str = "") -> str:
        time = calls[name + state][figure]
        return f"{time:.1f} ({time / calls['network' + state]['median']:.2f})"

    print_table(
        ["Call", "Median", "99th percentile", "Median, cold"],
        (
            [label, cell(name, "median"), cell(name, "p99"), cell(name, "median", " cold")]
            for name, label in names.items()
        ),
    )
    growth = [calls[SIZES[-1]][figure] / calls[USUAL][figure] for figure in ("median", "p99")]
    print(
        f"Ten times the samples cost {growth[0]:.2f} times as much; at the 99th percentile, {growth[1]:.2f}.\n"
    )


def print_sizes(sizes: Json, learning: dict[str, float]) -> None:
    def row(size: str) -> list[str]:
        own = sizes[size]
        return [
            f"{int(size):,}",
            f"{own['samples'] / 1e6:.1f} MB",
            *(f"{own[place] / own['samples']:.2f}" for place in ("memory", "disk")),
            f"{learning[size]:.1f} s",
            f"{own['load_seconds']:.2f} s",
            f"{own['shipped'] / 1e3:.0f} KB",
            f"{1e3 * own['shipped_seconds']:.1f} ms",
        ]

    print_table(
        ["Samples", "As float32", "In memory", "On disk", "Learning", "Loading", "Shipped", "Loading that"],
        map(row, SIZES),
    )


def print_tick_calls(calls: Json) -> None:
    print_table(
        ["Call", "Calls", "Median", "99th percentile", "Most"],
        (
            [
                name if " " in name else f"`{name}`",
                f"{times['calls']:,}",
                *(f"{times[figure]:.0f}" for figure in ("median", "p99", "most")),
            ]
            for name, times in calls.items()
        ),
    )


def report_guest(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder) / "hour.policy"
        result = json.loads(run(PROGRAMS / "bench_budget_guest", options.minutes, policy))
        played = understudy("match", policy, "buckland", "--matches", options.matches)
    hour = result["hour"]
    print(
        f"After an hour at 60 Hz the policy holds {hour['kept']:,} of {hour['taught']:,} samples, and has learned from "
        f"{hour['fitted']:,}. Over {hour['refits']} refits, learning took {hour['share']:.1%} of a core. Memory grew "
        f"by {hour['megabytes']:.0f} MB at most, with the samples, which are {hour['float32']:.0f} MB as float32.\n"
    )
    print(f"Against its teacher, its share of the goals is {played['goal_share']:.2f}.\n")
    for title, name in (("In real time", "real_time"), ("Ten times too fast", "too_fast")):
        print(f"{title}:\n")
        print_tick_calls(result[name])
    print(f"Threads started by 1,000 teaching agents, each with its own policy: {result['threads']}.")
    print(
        f"Twelve threads that finish learning take {result['finishing']:.1f} times the processor time of one.\n"
    )


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        run(ROOT / ".pixi/envs/onnx/bin/python", ROOT / "bench/budget_network.py", folder / "network.onnx")
        learning = {size: float(run(PROGRAMS / "bench_budget_inputs", size, folder / size)) for size in SIZES}
        result = json.loads(run(PROGRAMS / "bench_budget", folder, USUAL, *sorted(set(SIZES) - {USUAL})))
    print_calls(result["calls"])
    print(f"A batch of 200 agents takes {result['batch']['median'] / 1000:.1f} ms on one thread.\n")
    teaching = result["teaching"]
    print_tick_calls(teaching)
    ratio = teaching["act"]["median"] / teaching["ONNX Runtime"]["median"]
    print(f"During live teaching, the median decision takes {ratio:.2f} times the peer's.\n")
    print_sizes(result["sizes"], learning)
