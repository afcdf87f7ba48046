"""Kills recorders at random moments, and sees what is left."""

import argparse
import multiprocessing
import random
import subprocess
import tempfile
import time
from collections import Counter
from ctypes import c_long
from pathlib import Path

from common import PROGRAMS, import_package, understudy

KILLS = 500
TICKS_A_SECOND = 60


def play(path: Path, ticks: c_long) -> None:
    """A game that records in real time, and never asks for a sync."""
    package = import_package()
    schema = package.Schema([package.Sensor.number("tick")], [package.Actuator.number("echo")])
    recorder = package.Recorder(package.Journal(path, schema))
    while True:
        recorder.tick({"tick": ticks.value}, {"echo": ticks.value})
        ticks.value += 1
        time.sleep(1 / TICKS_A_SECOND)


def seconds_lost(folder: Path, count: int) -> list[float]:
    """Of this many games, which run side by side."""
    games = []
    for number in range(count):
        path, ticks = folder / f"{number}.journal", multiprocessing.RawValue(c_long)
        path.unlink(missing_ok=True)
        game = multiprocessing.Process(target=play, args=(path, ticks))
        game.start()
        games.append((path, ticks, game))
    while not all(ticks.value for _, ticks, _ in games):
        time.sleep(0.01)
    for _, _, game in games:
        time.sleep(random.uniform(0, 4 / count))
        game.kill()
        game.join()
    lost = []
    for path, ticks, _ in games:
        kept = [
            tick
            for each in import_package().Recording.load(path).episodes
            for tick in each.sensor_arrays["tick"].ravel()
        ]
        assert kept == list(range(len(kept))), f"{path} is not the start of what was played"
        lost.append((ticks.value - len(kept)) / TICKS_A_SECOND)
    return lost


def record(path: Path, seed: int) -> list[str]:
    return [
        str(PROGRAMS / "understudy"),
        "record",
        "--minutes",
        "0.5",
        "--seed",
        str(seed),
        "--force",
        "-o",
        str(path),
    ]


def report(_options: argparse.Namespace) -> None:
    import_package()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lost = [seconds for _ in range(KILLS // 25) for seconds in seconds_lost(folder, 25)]
        print(
            f"{len(lost)} killed games lose {sum(lost) / len(lost):.2f} s on average, and at most {max(lost):.2f} s."
        )

        target, files = folder / "x.h5", {}
        for seed, age in ((1, "old"), (2, "new")):
            began = time.monotonic()
            subprocess.run(record(target, seed), check=True, stdout=subprocess.DEVNULL)
            seconds = time.monotonic() - began
            files[target.read_bytes()] = age
        left: Counter[str] = Counter()
        for _ in range(KILLS):
            target.write_bytes(next(iter(files)))
            with subprocess.Popen(record(target, 2), stdout=subprocess.DEVNULL) as recorder:
                time.sleep(random.uniform(0, 1.1 * seconds))
                recorder.kill()
            left[f"the {files.get(target.read_bytes(), 'DAMAGED')} file"] += 1
            journal = folder / "x.h5.journal"
            if journal.exists() and journal.stat().st_size:
                understudy("info", journal)
                left["a journal that opens"] += 1
            journal.unlink(missing_ok=True)
        print(f"{KILLS} killed runs of `record --force` leave {dict(left)}.")
