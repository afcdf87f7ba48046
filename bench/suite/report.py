"""The suite's tasks, by name."""

import argparse
import importlib

import soccer

from suite import experiment, own_games

UNSEEN_TRACKS = ["g-track-3", "e-track-4"]
# Each is a module and what its `task` takes. They are imported when wanted, since each needs its own game.
ELSEWHERE: dict[str, tuple[str, tuple[object, ...]]] = {
    "cramped": ("overcooked", ("cramped_room",)),
    "asymmetric": ("overcooked", ("asymmetric_advantages",)),
    "lander": ("lander", (False,)),
    "lander-flags": ("lander", (True,)),
    "pusht": ("pusht", (True,)),
    "pusht-table": ("pusht", (False,)),
    "melee": ("melee", ()),
    "racer": ("racer", ("g-track-1", 3)),
    **{f"racer-unseen-{track}": ("racer", (track, 10)) for track in UNSEEN_TRACKS},
    **{f"racer-long-{track}": ("racer", (track, 30)) for track in UNSEEN_TRACKS},
}
OURS: dict[str, tuple[str, str, bool]] = {
    **{f"soccer-{name}": ("soccer", name, name == "buckland") for name in [*soccer.TEACHERS, "keyboard"]},
    **{f"soccer-plain-{name}": ("plain-soccer", name, name == "buckland") for name in soccer.TEACHERS},
    "soccer-pad": ("pad-soccer", "keyboard", True),
    "squad": ("squad", "react-to-fire", True),
}
TASKS = {name: [name] for name in [*ELSEWHERE, *OURS]} | {"elsewhere": list(ELSEWHERE)}
TASKS |= {
    group: [name for name in [*ELSEWHERE, *OURS] if name.startswith(group)]
    for group in ("soccer", "soccer-plain", "racer-unseen", "racer-long")
}


def report(options: argparse.Namespace) -> None:
    if unknown := set(options.tasks) - set(TASKS):
        raise SystemExit(f"the suite has no task {', '.join(unknown)}; choose from {', '.join(TASKS)}")
    usual = [*ELSEWHERE] if options.methods or options.scheduler else [*ELSEWHERE, *OURS]
    names = [name for group in options.tasks for name in TASKS[group]] or usual
    tasks = {}
    for name in filter(ELSEWHERE.__contains__, names):
        module = importlib.import_module("suite." + ELSEWHERE[name][0])
        if getattr(module, "available", lambda: True)():
            tasks[name] = module.task(*ELSEWHERE[name][1])
        else:
            print(f"Skipped {name}. {module.__doc__}\n")
    if tasks:
        experiment.report(tasks, options)
    for name in filter(OURS.__contains__, names):
        own_games.report(*OURS[name], options)
