"""The dial in two games that have only the C library: the example fighter, and TORCS."""

import argparse
import itertools
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import PROGRAMS, print_table, understudy
from suite import racer

DIFFICULTIES = [-1, -0.5, 0, 0.5, 1]
# The dial's constants were chosen on other recordings and matches.
TEACHING_SEEDS = [21, 22, 23]
MATCH_SEED = 78


def cell(scores: list[float]) -> str:
    return f"{statistics.fmean(scores):.0f} ± {1.96 * statistics.stdev(scores) / len(scores) ** 0.5:.0f}"


def rows(name: str, game: Path, matches: int, options: argparse.Namespace) -> Iterator[list[str]]:
    def scores(policy: Path, difficulty: float) -> list[float]:
        words = [f"--difficulty={difficulty}", "--program", game, "--matches", matches, "--seed", MATCH_SEED]
        return list(understudy("match", policy, *words)["sides"][0]["scores"])

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{seed}.h5" for seed in TEACHING_SEEDS]
        for seed, file in zip(TEACHING_SEEDS, files, strict=True):
            clone, tuned = file.with_suffix(".untuned"), file.with_suffix(".tuned")
            understudy("record", "--program", game, "--minutes", 5, "--seed", seed, "-o", file)
            understudy("learn", file, "-o", clone)
            understudy("tune", clone, "--program", game, "--minutes", options.minutes, "-o", tuned)
        for kind in ("untuned", "tuned"):
            dials = [[scores(file.with_suffix("." + kind), each) for each in DIFFICULTIES] for file in files]
            means = [[*map(statistics.fmean, dial)] for dial in dials]
            pooled = [[*itertools.chain(*setting)] for setting in zip(*dials, strict=True)]
            yield [f"{name}, {kind}", *map(cell, pooled), str(sum(each == sorted(each) for each in means))]


def report(options: argparse.Namespace) -> None:
    def all_rows() -> Iterator[list[str]]:
        yield from rows("Fighter", PROGRAMS / "fighter_server", 25 * options.matches, options)
        if racer.available():
            yield from rows("TORCS", racer.program("g-track-1", 60, 45), options.matches, options)

    print_table(["Game", *map(str, DIFFICULTIES), "Clones in order"], all_rows())
