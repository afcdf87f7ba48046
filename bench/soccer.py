"""Clones of the soccer teachers, judged by play."""

import argparse
import functools
import json
import math
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor

from common import PROGRAMS, ROOT, Json, print_table, understudy
from matplotlib.figure import Figure

TEACHERS = ["buckland", "short-passing", "long-ball", "dribbling"]
MINUTES = [3, 10, 30]


@functools.cache
def clone(request: str) -> Json:
    result: Json = json.loads(
        subprocess.run([PROGRAMS / "bench_clone", request], stdout=subprocess.PIPE, check=True).stdout
    )
    return result


def clones(teachers: list[str], recordings: int, **request: object) -> list[Json]:
    requests = [
        json.dumps({"teacher": t, "seed": seed + 1, **request}, sort_keys=True)
        for t in teachers
        for seed in range(recordings)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(clone, requests))


def mean(results: list[Json], key: str) -> float:
    return statistics.fmean(result[key] for result in results)


def margin(results: list[Json]) -> float:
    """Two standard errors of the mean goal share, over recordings."""
    shares = [result["goal_share"] for result in results]
    return 2 * statistics.stdev(shares) / math.sqrt(len(shares)) if len(shares) > 1 else math.nan


def share(results: list[Json]) -> str:
    return f"{mean(results, 'goal_share'):.2f} ± {margin(results):.2f}"


def plot_curves(results: dict[str, list[list[Json]]]) -> None:
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0.5, color="0.6", linewidth=1, linestyle="--", label="as good as the teacher")
    styles = zip(["#0072b2", "#e69f00", "#009e73", "#cc79a7"], "os^D", strict=True)
    for place, ((teacher, curve), (colour, marker)) in enumerate(zip(results.items(), styles, strict=True)):
        apart = [minutes * (1 + 0.03 * (place - 1.5)) for minutes in MINUTES]
        means = [mean(point, "goal_share") for point in curve]
        axes.errorbar(
            apart,
            means,
            [margin(point) for point in curve],
            color=colour,
            marker=marker,
            capsize=3,
            label=teacher,
        )
    axes.set(
        xscale="log", ylim=(0, 1), xlabel="Minutes of recording", ylabel="The clone's share of the goals"
    )
    axes.set_xticks(MINUTES, [str(minutes) for minutes in MINUTES])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right", ncols=2)
    figure.savefig(ROOT / "build" / "learning-curves.png", dpi=120)


def report_clones(options: argparse.Namespace) -> None:
    def taught(teacher: str, minutes: int, **more: object) -> list[Json]:
        return clones([teacher], options.recordings, minutes=minutes, matches=options.matches, **more)

    results = {t: [taught(t, 3, style=True), taught(t, 10), taught(t, 30)] for t in TEACHERS}
    plot_curves(results)
    rows = []
    for teacher, (brief, middling, long) in results.items():
        own = understudy("match", teacher, teacher, "--matches", 200)["sides"][0]
        rates = [f"{mean(long, key):.1f} / {own[key]:.1f}" for key in ("passes", "shots")]
        rows.append(
            [teacher, share(brief), share(middling), share(long), *rates, f"{mean(brief, 'style_named'):.0%}"]
        )
    print_table(["Teacher", "3 min", "10 min", "30 min", "Passes", "Shots", "Style named"], rows)

    def quality_row(teacher: str) -> list[str]:
        errors = [f"{mean(point, 'calibration_error'):.3f}" for point in results[teacher]]
        return [
            teacher,
            *errors,
            *(f"{mean(results[teacher][-1], key):.3f}" for key in ("brier", "constant_brier")),
        ]

    print_table(
        ["Teacher", "3 min", "10 min", "30 min", "Brier", "Constant's Brier"], map(quality_row, TEACHERS)
    )
    keyboard = taught("keyboard", 30)
    print("keyboard, 30 min:", share(keyboard))
    print(f"Its calibration error: {mean(keyboard, 'calibration_error'):.3f}")
    print(
        "Shuffled actions, 10 min:",
        share(clones(TEACHERS, 1, minutes=10, matches=4, shuffled=True)),
        flush=True,
    )


def report_take_overs(options: argparse.Namespace) -> None:
    def row(teachers: list[str]) -> list[str]:
        plain = clones(teachers, options.recordings, minutes=10, matches=options.matches)
        coached = clones(teachers, options.recordings, minutes=5, matches=options.matches, take_overs=5)
        leads = [
            {"goal_share": b["goal_share"] - a["goal_share"]} for a, b in zip(plain, coached, strict=True)
        ]
        return [teachers[0] if len(teachers) == 1 else "All", share(plain), share(coached), share(leads)]

    header = ["Teacher", "10 min", "5 min and 5 of take-overs", "Lead"]
    print_table(header, map(row, [*([t] for t in TEACHERS), TEACHERS]))


def report_novelty(_options: argparse.Namespace) -> None:
    def row(part: str) -> list[str]:
        return [
            part,
            *(f"{result['auroc']:.2f}" for result in clones(TEACHERS, 1, minutes=10, withheld=part)),
        ]

    parts = ["attacking third", "middle third", "defending third", "wings", "attacking corners"]
    print_table(["Withheld", *TEACHERS], map(row, parts))


def report_parts(options: argparse.Namespace) -> None:
    def row(part: str) -> list[str]:
        results = clones(
            TEACHERS,
            (options.recordings + 2) // 3,
            minutes=3,
            matches=(options.matches + 4) // 5,
            without=part,
        )
        return [part, share(results), f"{mean(results, 'agreement'):.1%}"]

    print_table(
        ["Without", "Goal share", "Agreement"],
        map(row, ["nothing", "tree", "metric", "anchors", "mirror", "graph"]),
    )
