"""Sketch to Correct, on changes whose answer is known."""

import argparse
import json
import statistics
import subprocess

from common import PROGRAMS, Json, print_table

NEAR = 0.25


def row(name: str, trials: list[Json]) -> list[str]:
    shares = [statistics.mean(trial[key] <= NEAR for trial in trials) for key in ("miss", "own_kind_miss")]
    median = statistics.median(trial["seconds"] for trial in trials)
    return [name, str(len(trials)), *(f"{share:.1%}" for share in shares), f"{1000 * median:.0f} ms"]


def report(_options: argparse.Namespace) -> None:
    trials = json.loads(
        subprocess.run([PROGRAMS / "bench_corrections"], stdout=subprocess.PIPE, check=True).stdout
    )
    kinds = sorted({trial["changed"] for trial in trials})
    rows = [row(kind, [trial for trial in trials if trial["changed"] == kind]) for kind in kinds]
    print_table(
        ["Changed", "Trials", "Some option", "That option", "Median time"], [*rows, row("All", trials)]
    )
