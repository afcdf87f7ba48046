"""An option route from five takes, against looks that none of them had."""

import argparse
import json
import statistics
import subprocess

from common import PROGRAMS, Json, print_table


def row(name: str, runs: list[Json]) -> list[str]:
    cells = [name]
    for key in ("right", "moved"):
        shares = [run[key] for run in runs]
        cells.append(f"{statistics.mean(shares):.1%} ({min(shares):.0%})")
    return [*cells, f"{statistics.median(run['seconds'] for run in runs):.0f} s"]


def report(_options: argparse.Namespace) -> None:
    routes = json.loads(subprocess.run([PROGRAMS / "bench_takes"], stdout=subprocess.PIPE, check=True).stdout)
    rows = [row(name, runs) for name, runs in routes.items()]
    everything = [run for runs in routes.values() for run in runs]
    print_table(["Route", "New looks", "Defenders moved", "Learning"], [*rows, row("All", everything)])
