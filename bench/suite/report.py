"""Plays each task, and prints its table."""

import argparse
import importlib
import statistics
from dataclasses import replace

import soccer
from common import print_table

from suite.baselines import baselines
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
    "racer": ("racer", (False,)),
    "racer-unseen": ("racer", (True,)),
}
TASKS = [*PLAYED, "soccer"]
FIRST_SEED = 100_000
HEADER = [
    "Player",
    "Score",
    "Worst seed",
    "Pace",
    "Changes a second",
    "Median hold, s",
    "Idle",
    "MB",
    "Learning, s",
]


def cells(task: Task, runs: list[Played]) -> list[str]:
    scores = [statistics.fmean(run.scores) for run in runs]
    worst = max(scores) if task.lower_is_better else min(scores)
    paces = [run.pace for run in runs if run.pace is not None]
    manner = (
        Manner.of(task, [each for run in runs for each in run.episodes]).cells() if task.keys else [""] * 3
    )
    return [
        f"{statistics.fmean(scores):.3g}",
        f"{worst:.3g}" if len(runs) > 1 else "",
        f"{statistics.fmean(paces):.0%}" if paces else "",
        *manner,
    ]


def part_of(task: Task, share: float) -> Task:
    """The first episodes, or where they are few, the start of each."""
    if len(task.teaching) >= 20 / share:
        return replace(task, teaching=task.teaching[: round(share * len(task.teaching))])
    return replace(task, teaching=[episode[: round(share * len(episode))] for episode in task.teaching])


def report_task(task: Task, options: argparse.Namespace) -> None:
    print(f"### {task.name}\n", flush=True)
    episodes = (task.episodes + 1) // 2 if options.quick else task.episodes
    without = ["--without", options.without] if options.without else []
    teaching = part_of(task, options.share).teaching
    clones = [
        Clone.learn(task, teaching, seed + 1, *without)
        for seed in range(1 if options.quick else options.seeds)
    ]
    runs = [task.play(clone, episodes, FIRST_SEED + at * episodes) for at, clone in enumerate(clones)]
    taught = Played([task.teachers_score], [[done for _, done in episode] for episode in task.teaching])
    cost = [
        f"{len(clones[0].policy.to_bytes()) / 1e6:.1f}",
        f"{statistics.fmean(clone.learning_seconds for clone in clones):.1f}",
    ]
    rows = [["The teacher", *cells(task, [taught]), "", ""], ["Understudy", *cells(task, runs), *cost]]
    if not (options.quick or options.without or options.share < 1):
        rows += [
            [name, *cells(task, [task.play(players, episodes, FIRST_SEED)]), "", ""]
            for name, players in baselines(task, clones[0])
        ]
    print_table(HEADER, rows)


def report_soccer(options: argparse.Namespace) -> None:
    def row(teacher: str, plain: bool) -> list[str]:
        request = {
            "minutes": 10 * options.share,
            "matches": 6 if options.quick else 10,
            "plain": plain,
            "for_suite": True,
        }
        results = soccer.clones(
            [teacher], 1 if options.quick else options.seeds, **request, without=options.without or "nothing"
        )
        return [
            teacher,
            "plain" if plain else "engineered",
            f"{soccer.mean(results, 'goal_share'):.2f}",
            f"{min(result['goal_share'] for result in results):.2f}",
            f"{soccer.mean(results, 'calibration_in_play'):.2f}",
            f"{soccer.mean(results, 'bytes') / 1e6:.1f}",
            f"{soccer.mean(results, 'learn_seconds'):.1f}",
        ]

    print("### Soccer\n", flush=True)
    clones = [(teacher, plain) for plain in (False, True) for teacher in soccer.TEACHERS] + [
        ("keyboard", False)
    ]
    header = [
        "Teacher",
        "Sensors",
        "Goal share",
        "Worst recording",
        "Calibration in play",
        "MB",
        "Learning, s",
    ]
    print_table(header, (row(*clone) for clone in clones))


def report(options: argparse.Namespace) -> None:
    if unknown := set(options.tasks) - set(TASKS):
        raise SystemExit(f"the suite has no task {', '.join(unknown)}; choose from {', '.join(TASKS)}")
    for name in options.tasks or TASKS:
        if name == "soccer":
            report_soccer(options)
            continue
        module = importlib.import_module("suite." + PLAYED[name][0])
        if getattr(module, "available", lambda: True)():
            report_task(module.task(*PLAYED[name][1]), options)
        else:
            print(f"Skipped {name}. {module.__doc__}\n")
