"""Measures the figures in docs/figures.md. `./dev bench NAME...` runs some of them; with no name, all."""

import argparse
from collections.abc import Callable

import agreement
import budget
import calibration
import cartpole
import cluster
import combinations
import control
import corrections
import faults
import frames
import ghosts
import own_dial
import replay
import scale
import scale_interfaces
import soccer
import speed
import squad
import suite.report
import takes
import tuning


def main() -> None:
    benches: dict[str, Callable[[argparse.Namespace], None]] = {
        "suite": suite.report.report,
        "calibration": calibration.report,
        "ghosts": ghosts.report,
        "plays": ghosts.report_plays,
        "football": ghosts.report_football,
        "control": control.report,
        "clones": soccer.report_clones,
        "take-overs": soccer.report_take_overs,
        "novelty": soccer.report_novelty,
        "parts": soccer.report_parts,
        "combinations": combinations.report,
        "squad": squad.report,
        "soccer-ghosts": replay.report_ghosts,
        "replay": replay.report,
        "faults": faults.report,
        "scale": scale.report,
        "dial": tuning.report_dial,
        "own-dial": own_dial.report,
        "goals": tuning.report_goals,
        "scratch": tuning.report_scratch,
        "cartpole": cartpole.report,
        "agreement": agreement.report,
        "cluster": cluster.report,
        "speed": speed.report,
        "budget": budget.report,
        "guest": budget.report_guest,
        "interfaces": scale_interfaces.report,
        "frames": frames.report,
        "corrections": corrections.report,
        "takes": takes.report,
    }
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(benches))
    parser.add_argument("--recordings", type=int, default=10, help="for each soccer figure")
    parser.add_argument("--matches", type=int, default=40, help="for each recording or setting")
    parser.add_argument(
        "--minutes", type=float, default=4, help="of each tuning, and of the guest's hour in real time"
    )
    parser.add_argument("--quick", action="store_true", help="the suite from one seed, with no baselines")
    parser.add_argument("--seeds", type=int, default=5, help="that the suite's clones are learned with")
    parser.add_argument(
        "--tasks", nargs="+", default=[], help="of the suite: " + ", ".join(suite.report.TASKS)
    )
    parser.add_argument("--without", help="a part of the learner that the suite's clones go without")
    parser.add_argument("--share", type=float, default=1, help="of the teaching that the suite's clones get")
    parser.add_argument("--episodes", type=int, help="that each of the suite's players plays")
    parser.add_argument(
        "--baselines", action=argparse.BooleanOptionalAction, help="for every task of the suite, or for none"
    )
    parser.add_argument(
        "--method",
        dest="methods",
        action="append",
        default=[],
        help="FILE.py:FUNCTION, to enter in the suite",
    )
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, for the suite")
    options = parser.parse_args()
    if unknown := set(options.names) - set(benches):
        parser.error(f"unknown: {', '.join(unknown)}")
    for name in options.names or benches:
        print(f"\n## {name}\n", flush=True)
        benches[name](options)


if __name__ == "__main__":
    main()
