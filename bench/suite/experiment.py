"""Writes the tasks from elsewhere as an experiment for `understudy compare`, runs it, and prints its tables."""

import argparse
import itertools
import json
import os
import statistics
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, Json, import_package, print_table

from suite.baselines import METHODS, title, with_baselines
from suite.table import HEADER, Row
from suite.task import Task

FOLDER = ROOT / "build" / "suite"
TEACHER = "The teacher"
KEY_USE = ["changes_a_second", "median_hold_seconds", "idle_share"]


def link(target: Path) -> None:
    """Python programs and contenders start in the experiment's folder, and import from it."""
    (FOLDER / target.name).unlink(missing_ok=True)
    (FOLDER / target.name).symlink_to(target.resolve(strict=True))


def task_entry(name: str, task: Task, options: argparse.Namespace) -> Json:
    (FOLDER / f"{name}.h5").unlink(missing_ok=True)
    task.record(FOLDER / f"{name}.h5")
    matches = options.episodes or ((task.matches + 1) // 2 if options.quick else task.matches)
    return {
        "name": name,
        "demonstrations": f"{name}.h5",
        "shares": [options.share],
        "matches": matches,
    } | task.game


def contenders(tasks: dict[str, Task], options: argparse.Namespace) -> Iterator[Json]:
    yield {"name": "Understudy", "method": "clone"} | (
        {"without": [options.without]} if options.without else {}
    )
    scripted = [name for name, task in tasks.items() if task.teachers_score is None]
    yield {"name": TEACHER, "method": "script", "seeds": 1, "tasks": scripted}
    for method in options.methods:
        file, _, function = method.rpartition(":")
        link(Path(file))
        yield {"name": function, "method": "python", "function": f"{Path(file).stem}:{function}"}

    functions = ["from functools import partial", "from suite.baselines import contender"]
    for number, (method, past, drawn) in enumerate(itertools.product(METHODS, [False, True], [False, True])):
        functions.append(f"baseline_{number} = partial(contender, {method!r}, {past}, {drawn})")
        entered = [
            name
            for name, task in tasks.items()
            if with_baselines(task.has_baselines, options) and (task.has_keys or not drawn)
        ]
        entry = {
            "method": "python",
            "function": f"contenders:baseline_{number}",
            "seeds": 1,
            "tasks": entered,
        }
        yield {"name": title(method, past, drawn)} | entry
    (FOLDER / "contenders.py").write_text("\n".join(functions) + "\n")


def write(tasks: dict[str, Task], options: argparse.Namespace) -> Path:
    FOLDER.mkdir(exist_ok=True)
    for target in ("bench/suite", "bench/common.py", "build/python/understudy"):
        link(ROOT / target)
    entries = [("tasks", task_entry(name, task, options)) for name, task in tasks.items()]
    entries += [("contenders", each) for each in contenders(tasks, options) if each.get("tasks", True)]
    lines = ["version = 1", 'title = "The suite"', f"seeds = {1 if options.quick else options.seeds}"]
    for kind, entry in entries:
        lines += ["", f"[[{kind}]]", *(f"{key} = {json.dumps(value)}" for key, value in entry.items())]
    (FOLDER / "suite.toml").write_text("\n".join(lines) + "\n")
    return FOLDER / "suite.toml"


def rows(task: Task, runs: list[Json]) -> Iterator[Row]:
    def mean(own: list[Json], name: str, unit: float = 1) -> float | None:
        values = [
            each[name] for run in own for each in (run["measures"], run.get("timings", {})) if name in each
        ]
        return statistics.fmean(values) / unit if values else None

    by_name = {name: list(own) for name, own in itertools.groupby(runs, lambda run: run["contender"])}
    if task.teachers_score is not None:
        yield Row(TEACHER, [task.teachers_score], [mean(runs, "teachers_" + name) for name in KEY_USE])
    distance = mean(by_name.get(TEACHER, []), "metres")
    for name, own in sorted(by_name.items(), key=lambda pair: pair[0] != TEACHER):
        yield Row(
            name,
            [run["measures"][task.measure] for run in own],
            [mean(own, each) for each in KEY_USE],
            mean(own, "calibration_error"),
            mean(own, "shipped_bytes"),
            mean(own, "learning_seconds"),
            distance and mean(own, "metres", distance),
        )


def report(tasks: dict[str, Task], options: argparse.Namespace) -> None:
    os.environ["PYTHONWARNINGS"] = "ignore::RuntimeWarning"  # pygame gives one each time that it starts.
    compare = import_package("understudy.experiments").compare
    results = compare(write(tasks, options), FOLDER / "results", scheduler=options.scheduler, afresh=True)
    for name, task in tasks.items():
        runs = [run for run in results["runs"] if run["task"] == name and "measures" in run]
        print(f"### {task.title}\n")
        print_table(HEADER, (row.cells(task.lower_is_better) for row in rows(task, runs)))
    if results["failures"]:
        raise SystemExit("\n".join(results["failures"]))
