"""How well quality foretells agreement in a clone's own play, as it was learned and after `calibrate`."""

import argparse
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import print_table, understudy
from suite import own_games, racer
from suite.report import OURS, UNSEEN_TRACKS

type Errors = tuple[float, float]
"""Before and after."""

TASKS = ["soccer-plain-buckland", "soccer-plain-long-ball", "squad"]


def in_our_game(task: str, seed: int, folder: Path) -> Errors:
    game, teacher, _ = OURS[task]
    request, recording, policy = {"game": game, "teacher": teacher}, folder / "x.h5", folder / "x.policy"
    own_games.run(request | {"record": recording, "seed": seed, "minutes": 20 if game == "squad" else 10})
    understudy("learn", recording, "--seed", seed, "--force", "-o", policy)
    recording.unlink()
    asked = request | {"policy": policy, "episodes": 1, "seed": own_games.FIRST_SEED + seed}
    return own_games.run(asked)["calibration"], own_games.run(asked | {"calibration_seed": seed})[
        "calibration"
    ]


def in_torcs(recording: Path, tracks: list[str], seed: int) -> list[Errors]:
    """It is calibrated on the first taught track, from another place on it."""
    clone, calibrated = recording.with_suffix(".policy"), recording.with_suffix(".calibrated")
    understudy("learn", recording, "--seed", seed, "--force", "-o", clone)
    practice = racer.program(racer.TAUGHT_TRACKS[0], racer.RACE_SECONDS, 45)
    understudy("calibrate", clone, "--program", practice, "--minutes", 4, "--force", "-o", calibrated)

    def error(policy: Path, track: str) -> float:
        played = understudy(
            "match", policy, "--program", racer.program(track, racer.RACE_SECONDS), "--matches", 1
        )
        return float(played["sides"][0]["measures"]["calibration_error"])

    return [(error(clone, track), error(calibrated, track)) for track in tracks]


def row(name: str, errors: list[Errors]) -> list[str]:
    return [name, *(f"{statistics.fmean(each):.2f} ({max(each):.2f})" for each in zip(*errors, strict=True))]


def rows(seeds: range, folder: Path) -> Iterator[list[str]]:
    for task in TASKS:
        yield row(task, [in_our_game(task, seed, folder) for seed in seeds])
    if not racer.available():
        return
    first = racer.TAUGHT_TRACKS[:1]
    for taught, minutes, tracks in ((first, 3, first), (racer.TAUGHT_TRACKS, 10, UNSEEN_TRACKS)):
        racer.record(folder / f"{minutes}.h5", taught, minutes)
        errors = [in_torcs(folder / f"{minutes}.h5", tracks, seed) for seed in seeds]
        for track, own in zip(tracks, zip(*errors, strict=True), strict=True):
            yield row(f"TORCS from {minutes} minutes, on {track}", list(own))


def report(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Task", "As learned", "Calibrated"], rows(range(1, options.seeds + 1), Path(folder)))
