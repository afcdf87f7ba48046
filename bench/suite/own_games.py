"""Our soccer and squad, taught by scripts, and played in bench/own_games.cpp."""

import itertools
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from common import PROGRAMS, Json, import_package

from suite.clone import Clone
from suite.task import Episode, Played, Player, Players, Task

TITLES = {
    "soccer": "Soccer with engineered sensors, goal share",
    "plain-soccer": "Soccer with plain sensors, goal share",
    "pad-soccer": "Soccer with plain sensors, a stick and buttons, goal share",
    "squad": "Squad with plain sensors, share of missions that succeed",
}
PAD: Json = {"stick": (0, 0), "pass": False, "shoot": False}
SOCCER_TICK = 1 / 60
TEACHERS_SEED = 100_000


def run(request: Json, players: Players | None = None, widths: dict[str, int] | None = None) -> Json:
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
            seen = said["situation"]
            seen |= {name: np.reshape(seen[name], (-1, width)) for name, width in (widths or {}).items()}
            print(json.dumps(playing[said["episode"]](seen)), file=program.stdin, flush=True)
    raise SystemExit("bench_own_games failed")


def keyed(action: Json) -> Json:
    """With the stick as one of eight ways, or at rest, so that it counts as a key."""
    if "stick" not in action:
        return action
    stick = np.where(abs(action["stick"]) < 0.25, 0, action["stick"])
    way = np.sign(stick) * (abs(stick) > np.sin(np.pi / 8) * np.hypot(*stick))
    return action | {"stick": tuple(way.astype(int).tolist())}


def ticks_of(file: Path) -> list[list[Json]]:
    """The action on each tick, since a kick has a sample of its own between the usual ones."""
    return [
        [
            action
            for action, (begin, end) in zip(
                map(keyed, each.actions), itertools.pairwise(each.times), strict=False
            )
            for _ in range(round((end - begin) / SOCCER_TICK))
        ]
        for each in import_package().Recording.load(file).episodes
        if len(each) > 1
    ]


@dataclass(kw_only=True)
class OwnGame(Task):
    """Each seed has a recording of its own."""

    request: Json
    minutes: float

    def record(self, file: Path, seed: int, share: float, mirrored: bool = False) -> None:
        run(
            self.request
            | {"record": file, "seed": seed, "minutes": share * self.minutes, "mirrored": mirrored}
        )

    def examples(self, share: float) -> list[Episode]:
        with tempfile.TemporaryDirectory() as folder:
            self.record(Path(folder) / "taught.h5", 1, share, mirrored=True)
            episodes = import_package().Recording.load(Path(folder) / "taught.h5").episodes
        return [list(zip(each.situations, map(keyed, each.actions), strict=True)) for each in episodes]

    def teachers_play(self) -> Played:
        if not self.keys:
            return Played([self.teachers_score])
        with tempfile.TemporaryDirectory() as folder:
            self.record(Path(folder) / "taught.h5", 1, 1)
            return Played([self.teachers_score], ticks_of(Path(folder) / "taught.h5"))


def task(game: str, teacher: str, has_baselines: bool) -> Task:
    squad = game == "squad"
    request, keys = {"game": game, "teacher": teacher}, PAD if game == "pad-soccer" else {}

    def play(players: Players, episodes: int, seed: int) -> Played:
        with tempfile.TemporaryDirectory() as name:
            own_play, policy = Path(name) / "own.h5", Path(name) / "clone.policy"
            asked: Json = request | {"episodes": episodes, "seed": seed}
            asked |= {"own_play": own_play} if keys else {}
            if isinstance(players, Clone):
                players.policy.save(policy)
                result = run(asked | {"policy": policy})
            else:
                result = run(asked | {"ask": True}, players, widths)
            return Played(
                [result["score"]], ticks_of(own_play) if keys else [], None, result.get("calibration")
            )

    with tempfile.TemporaryDirectory() as folder:
        run(request | {"record": Path(folder) / "brief.h5", "seed": 1, "minutes": 0.01})
        schema: Any = import_package().Recording.load(Path(folder) / "brief.h5").schema
    widths = {each.name: sum(field.size for field in each.fields) for each in schema.sensors if each.fields}
    # A side takes half the goals against itself.
    score = run(request | {"episodes": 200, "seed": TEACHERS_SEED})["score"] if squad else 0.5
    return OwnGame(
        f"{TITLES[game]}: {teacher}",
        SOCCER_TICK,
        schema,
        [],
        score,
        play,
        30 if squad else 10,
        keys,
        has_baselines=has_baselines,
        baseline_episodes=10 if squad or keys else 4,
        request=request,
        minutes=20 if squad else 10,
    )
