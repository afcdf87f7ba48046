"""The dial in two games that have only the C library: the example fighter, and TORCS."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import PROGRAMS, print_table, understudy
from suite import racer

DIFFICULTIES = [-1, -0.5, 0, 0.5, 1]
# Tuning plays other seeds, and so did the work on the dial.
MATCH_SEED = 77


def rows(
    name: str, game: Path, minutes: int, matches: int, options: argparse.Namespace
) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        taught, clone, tuned = (Path(folder) / file for file in ("taught.h5", "clone.policy", "tuned.policy"))
        understudy("record", "--program", game, "--minutes", minutes, "--seed", 5, "-o", taught)
        understudy("learn", taught, "-o", clone)
        understudy("tune", clone, "--program", game, "--minutes", options.minutes, "-o", tuned)
        for policy in (clone, tuned):
            cells = []
            for difficulty in DIFFICULTIES:
                words = ["--program", game, "--matches", matches, "--seed", MATCH_SEED]
                score = understudy("match", policy, f"--difficulty={difficulty}", *words)["sides"][0]["score"]
                cells.append(
                    f"{score['mean']:.0f} ({score['interval'][0]:.0f} to {score['interval'][1]:.0f})"
                )
            yield [f"{name}, {'tuned' if policy == tuned else 'untuned'}", *cells]


def report(options: argparse.Namespace) -> None:
    def all_rows() -> Iterator[list[str]]:
        yield from rows("Fighter", PROGRAMS / "fighter_server", 5, 25 * options.matches, options)
        if racer.available():
            yield from rows("TORCS", racer.program("g-track-1", 60, 45), 5, options.matches, options)

    print_table(["Game", *map(str, DIFFICULTIES)], all_rows())
