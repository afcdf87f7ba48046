"""Our soccer and squad, taught by scripts, and played in bench/own_games.cpp."""

import argparse
import itertools
import json
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from common import PROGRAMS, Json, import_package, print_table, understudy

from suite.baselines import Examples, Player, baselines, with_baselines
from suite.table import HEADER, Row

type Players = Callable[[int], Player]

TITLES = {
    "soccer": "Soccer with engineered sensors, goal share",
    "plain-soccer": "Soccer with plain sensors, goal share",
    "pad-soccer": "Soccer with plain sensors, a stick and buttons, goal share",
    "squad": "Squad with plain sensors, share of missions that succeed",
}
PAD: Json = {"stick": (0, 0), "pass": False, "shoot": False}
SOCCER_TICK = 1 / 60
FIRST_SEED = 100_000


def run(request: Json, players: Players | None = None) -> Json:
    """Answers the program's questions, if it has any, and returns its result."""
    playing: dict[int, Player] = {}
    command = [str(PROGRAMS / "bench_own_games"), json.dumps(request, default=str)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        for line in program.stdout or []:
            said: Json = json.loads(line)
            if players is None or "situation" not in said:
                return said
            if said["episode"] not in playing:
                playing[said["episode"]] = players(said["episode"])
            print(json.dumps(playing[said["episode"]](said["situation"])), file=program.stdin, flush=True)
    raise SystemExit("bench_own_games failed")


def keyed(action: Json) -> Json:
    """With the stick as one of eight ways, or at rest, so that it counts as a key."""
    if "stick" not in action:
        return action
    stick = np.where(abs(action["stick"]) < 0.25, 0, action["stick"])
    way = np.sign(stick) * (abs(stick) > np.sin(np.pi / 8) * np.hypot(*stick))
    return action | {"stick": tuple(way.astype(int).tolist())}


def key_use(files: list[Path]) -> list[float | None]:
    """Of the gamepad, tick by tick, since a kick has a sample of its own between the usual ones."""
    episodes = [
        [
            action
            for action, (begin, end) in zip(
                map(keyed, each.actions), itertools.pairwise(each.times), strict=False
            )
            for _ in range(round((end - begin) / SOCCER_TICK))
        ]
        for file in files
        for each in import_package().Recording.load(file).episodes
        if len(each) > 1
    ]
    ticks = [action for actions in episodes for action in actions]
    runs = [
        (value == rest, len(list(run)))
        for actions in episodes
        for key, rest in PAD.items()
        for value, run in itertools.groupby(action[key] for action in actions)
    ]
    return [
        (len(runs) - len(episodes) * len(PAD)) / len(ticks) / SOCCER_TICK,
        statistics.median([length for resting, length in runs if not resting] or [0]) * SOCCER_TICK,
        sum(action == PAD for action in ticks) / len(ticks),
    ]


def rows(game: str, teacher: str, compared: bool, options: argparse.Namespace, folder: Path) -> Iterator[Row]:
    """Each seed has a recording of its own."""
    us, squad, pad = import_package(), game == "squad", game == "pad-soccer"
    request, minutes = {"game": game, "teacher": teacher}, options.share * (20 if squad else 10)
    files = (folder / f"{number}.h5" for number in itertools.count())

    def record(seed: int, mirrored: bool = False) -> Path:
        file = next(files)
        run(request | {"record": file, "seed": seed, "minutes": minutes, "mirrored": mirrored})
        return file

    def play(
        players: list[Json], episodes: int, answering: Players | None = None
    ) -> tuple[list[Json], list[float | None]]:
        own_play = [next(files) for _ in players]
        asked = [
            request
            | player
            | {"episodes": episodes, "seed": FIRST_SEED + at * episodes}
            | ({"own_play": file} if pad else {})
            for at, (player, file) in enumerate(zip(players, own_play, strict=True))
        ]
        return [run(each, answering) for each in asked], key_use(own_play) if pad else [None] * 3

    taught = [record(seed + 1) for seed in range(1 if options.quick else options.seeds)]
    # A side takes half the goals against itself.
    score = run(request | {"episodes": 200, "seed": FIRST_SEED})["score"] if squad else 0.5
    yield Row("The teacher", [score], key_use(taught[:1]) if pad else [None] * 3)

    began = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    for seed, file in enumerate(taught, 1):
        without = ["--without", options.without] if options.without else []
        understudy("learn", file, "-o", file.with_suffix(".whole"), "--seed", seed, "--threads", 1, *without)
        us.Policy.load(file.with_suffix(".whole")).shipped().save(file.with_suffix(".policy"))
    seconds = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - began) / len(taught)
    clones = [file.with_suffix(".policy") for file in taught]
    episodes = options.episodes or (30 if squad else 10) // (2 if options.quick else 1)
    results, keys = play([{"policy": clone} for clone in clones], episodes)
    calibration = statistics.fmean(result["calibration"] for result in results)
    yield Row(
        "Understudy",
        [each["score"] for each in results],
        keys,
        calibration,
        clones[0].stat().st_size,
        seconds,
    )
    if not compared:
        return

    recording = us.Recording.load(record(1, mirrored=True))
    teaching = [
        list(zip(each.situations, map(keyed, each.actions), strict=True)) for each in recording.episodes
    ]
    for name, baseline in baselines(Examples(teaching, us.Policy.load(clones[0]), PAD if pad else {}, {})):
        episodes = options.episodes or (10 if squad or pad else 4)
        results, keys = play([{"ask": True}], episodes, baseline.new_agent)
        yield Row(name, [results[0]["score"]], keys, None, baseline.size, baseline.learning_seconds)


def report(game: str, teacher: str, has_baselines: bool, options: argparse.Namespace) -> None:
    print(f"### {TITLES[game]}: {teacher}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        played = rows(game, teacher, with_baselines(has_baselines, options), options, Path(folder))
        print_table(HEADER, (row.cells() for row in played))
