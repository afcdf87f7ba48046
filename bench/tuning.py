"""Tuned clones of the soccer teachers, and PPO from scratch, judged by play on seeds that tuning never used."""

import argparse
import functools
import json
import subprocess
import tempfile
from pathlib import Path

from common import PROGRAMS, Json, print_table, understudy
from soccer import TEACHERS

DIFFICULTIES = [-1, -0.5, 0, 0.5, 1]
FOLDER = tempfile.TemporaryDirectory()


@functools.cache
def recorded(teacher: str) -> str:
    file = Path(FOLDER.name) / f"{teacher}.h5"
    understudy("record", "--game", "soccer", "--teacher", teacher, "--minutes", 30, "--seed", 2, "-o", file)
    understudy("learn", file, "-o", file.with_suffix(".policy"))
    return str(file)


@functools.cache
def tuned(teacher: str, goal: str, minutes: float) -> str:
    clone = Path(recorded(teacher)).with_suffix(".policy")
    file = clone.with_stem(f"{teacher}-{goal}")
    pool = ",".join(other for other in TEACHERS if other != after(teacher))
    understudy("tune", clone, "--against", pool, "--goal", goal, "--minutes", minutes, "-o", file)
    return str(file)


def measure(**request: object) -> Json:
    command = [str(PROGRAMS / "bench_dial"), json.dumps({"seed": 2, **request})]
    result: Json = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return result


def share(result: Json) -> str:
    return f"{result['goal_share']:.2f}"


def after(teacher: str) -> str:
    return TEACHERS[(TEACHERS.index(teacher) + 1) % len(TEACHERS)]


def report_dial(options: argparse.Namespace) -> None:
    def play(teacher: str, difficulty: float | str, against: Json, /, **more: object) -> Json:
        side = tuned(teacher, "score", options.minutes)
        return measure(side=side, difficulty=difficulty, against=against, matches=options.matches, **more)

    def dial_row(teacher: str) -> list[str]:
        own = [play(teacher, difficulty, {"side": teacher}, teacher=teacher) for difficulty in DIFFICULTIES]
        unmet = [play(teacher, difficulty, {"side": after(teacher)}) for difficulty in (0, 1)]
        named = f"{own[0]['style_named']:.0%}, {own[-1]['style_named']:.0%}"
        return [teacher, *map(share, own), named, " to ".join(map(share, unmet))]

    print_table(["Teacher", *map(str, DIFFICULTIES), "Style named", "Unmet team"], map(dial_row, TEACHERS))

    def adaptive_row(teacher: str) -> list[str]:
        strong = {"side": tuned(after(teacher), "score", options.minutes), "difficulty": 0.5}
        cells = []
        for against in ({"side": "keyboard"}, {"side": "chasers"}, strong):
            fixed, adaptive = (play(teacher, difficulty, against) for difficulty in (0, "adaptive"))
            cells.append(
                f"{fixed['lead']:+.1f} to {adaptive['lead']:+.1f} ({fixed['gap']:.1f} to {adaptive['gap']:.1f})"
            )
        return [teacher, *cells]

    print_table(["Teacher", "keyboard", "chasers", "A tuned clone"], map(adaptive_row, TEACHERS))

    def time_row(teacher: str) -> list[str]:
        times = measure(time=tuned(teacher, "score", options.minutes))
        return [
            teacher,
            *(f"{times[at][0]:.1f} ({times[at][0] / times['0'][0]:.2f})" for at in ("0", "-1", "1")),
        ]

    print_table(["Teacher", "0", "-1", "1"], map(time_row, TEACHERS))


def report_goals(options: argparse.Namespace) -> None:
    def row(teacher: str) -> list[str]:
        side = tuned(teacher, "keep_the_ball", options.minutes)
        clone, keeping = (
            measure(
                side=side, difficulty=at, against={"side": teacher}, matches=options.matches, teacher=teacher
            )
            for at in (0, 1)
        )
        possession = f"{clone['possession']:.0%} to {keeping['possession']:.0%}"
        return [teacher, possession, f"{share(clone)} to {share(keeping)}", f"{keeping['style_named']:.0%}"]

    print_table(["Teacher", "Possession", "Goal share", "Style named"], map(row, TEACHERS))


def report_scratch(options: argparse.Namespace) -> None:
    def row(teacher: str) -> list[str]:
        # Goals alone are too rare to start from, so it is paid for possession too.
        result = measure(
            scratch=True,
            goals={"score": 1, "keep_the_ball": 0.5},
            minutes=options.minutes,
            recording=recorded(teacher),
            against={"side": teacher},
            matches=options.matches,
        )
        return [teacher, share(result), f"{result['possession']:.0%}"]

    print_table(["Teacher", "Goal share", "Possession"], map(row, TEACHERS))
