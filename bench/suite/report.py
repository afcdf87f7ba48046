"""Plays each task, and prints its table."""

import argparse
import importlib
import statistics
from collections.abc import Iterator

import soccer
from common import print_table

from suite.baselines import Baseline, baselines
from suite.clone import Clone
from suite.manner import Manner
from suite.task import Played, Task

# Each is a module and what its `task` takes. They are imported when wanted, since each needs its own game.
PLAYED: dict[str, tuple[str, tuple[object, ...]]] = {
    "cramped": ("overcooked", ("cramped_room",)),
    "asymmetric": ("overcooked", ("asymmetric_advantages",)),
    "lander": ("lander", (False,)),
    "lander-flags": ("lander", (True,)),
    "pusht": ("pusht", (True,)),
    "pusht-table": ("pusht", (False,)),
    "melee": ("melee", ()),
    "racer": ("racer", (False, 3)),
    "racer-unseen": ("racer", (True, 10)),
    "racer-long": ("racer", (True, 30)),
    **{
        f"soccer-{name}": ("own_games", ("soccer", name, name == "buckland"))
        for name in [*soccer.TEACHERS, "keyboard"]
    },
    **{
        f"soccer-plain-{name}": ("own_games", ("plain-soccer", name, name == "buckland"))
        for name in soccer.TEACHERS
    },
    "soccer-pad": ("own_games", ("pad-soccer", "keyboard", True)),
    "squad": ("own_games", ("squad", "react-to-fire", True)),
}
TASKS = {name: [name] for name in PLAYED} | {
    group: [name for name in PLAYED if name.startswith(group)] for group in ("soccer", "soccer-plain")
}
FIRST_SEED = 100_000
HEADER = [
    "Player",
    "Score",
    "Worst seed",
    "Pace",
    "Changes a second",
    "Median hold, s",
    "Idle",
    "Calibration error",
    "MB",
    "Learning, s",
]


def cells(task: Task, runs: list[Played]) -> list[str]:
    scores = [statistics.fmean(run.scores) for run in runs]
    worst = max(scores) if task.lower_is_better else min(scores)
    paces = [run.pace for run in runs if run.pace is not None]
    errors = [run.calibration for run in runs if run.calibration is not None]
    manner = (
        Manner.of(task, [each for run in runs for each in run.episodes]).cells() if task.keys else [""] * 3
    )
    return [
        f"{statistics.fmean(scores):.3g}",
        f"{worst:.3g}" if len(runs) > 1 else "",
        f"{statistics.fmean(paces):.0%}" if paces else "",
        *manner,
        f"{statistics.fmean(errors):.2f}" if errors else "",
    ]


def cost(learned: list[Clone] | list[Baseline]) -> list[str]:
    seconds = statistics.fmean(each.learning_seconds for each in learned)
    return [f"{learned[0].size / 1e6:.2f}", f"{seconds:.1f}"]


def rows(task: Task, options: argparse.Namespace) -> Iterator[list[str]]:
    yield ["The teacher", *cells(task, [task.teachers_play()]), "", ""]
    episodes = options.episodes or ((task.episodes + 1) // 2 if options.quick else task.episodes)
    without = ["--without", options.without] if options.without else []
    clones = [
        Clone.learn(task, options.share, seed + 1, *without)
        for seed in range(1 if options.quick else options.seeds)
    ]
    runs = [task.play(clone, episodes, FIRST_SEED + at * episodes) for at, clone in enumerate(clones)]
    yield ["Understudy", *cells(task, runs), *cost(clones)]
    usual = task.has_baselines and not (options.quick or options.without or options.share < 1)
    if usual if options.baselines is None else options.baselines:
        episodes = options.episodes or task.baseline_episodes or episodes
        for name, baseline in baselines(task, task.examples(options.share), clones[0]):
            yield [name, *cells(task, [task.play(baseline, episodes, FIRST_SEED)]), *cost([baseline])]


def report(options: argparse.Namespace) -> None:
    if unknown := set(options.tasks) - set(TASKS):
        raise SystemExit(f"the suite has no task {', '.join(unknown)}; choose from {', '.join(TASKS)}")
    for name in [name for group in options.tasks for name in TASKS[group]] or PLAYED:
        module = importlib.import_module("suite." + PLAYED[name][0])
        if getattr(module, "available", lambda: True)():
            task = module.task(*PLAYED[name][1])
            print(f"### {task.name}\n", flush=True)
            print_table(HEADER, rows(task, options))
        else:
            print(f"Skipped {name}. {module.__doc__}\n")
