"""TORCS, taught by its scripted `bt` robot. It needs Debian's torcs and libplib-dev, and TORCS_SOURCE to name the
unpacked source package, for its headers. A race's score is the times that the car left the road."""

import functools
import json
import os
import struct
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from common import ROOT, Json, import_package

from suite.clone import Clone
from suite.task import Episode, Played, Players, Task

LIBRARIES = Path("/usr/lib/x86_64-linux-gnu/torcs")
GAME_DATA = Path("/usr/share/games/torcs")
HOME = ROOT / "build" / "racer"
SENSORS = {"velocity": 2} | dict.fromkeys(
    ["yaw_rate", "angle", "off_centre", "width", "grip", "wheel_slip"], 1
)
SENSORS |= {f"road_{metres}": 2 for metres in (10, 20, 35, 60, 100, 160)}
ACTUATORS = ["steer", "throttle", "brake"]
QUESTION = struct.Struct(f"{sum(SENSORS.values()) + len(ACTUATORS)}f")
TAUGHT_TRACKS = ["g-track-1", "g-track-2", "e-track-3", "wheel-1"]
UNSEEN_TRACKS = ["g-track-3", "e-track-4"]
RACE_SECONDS = 300

type Driver = Callable[[Json, Json], Json]
"""Is given the sensors, and what bt would do."""


def available() -> bool:
    return "TORCS_SOURCE" in os.environ and LIBRARIES.exists()


@functools.cache
def install() -> None:
    """Makes a copy of the game's libraries in which our robot has bt's place."""
    (HOME / "drivers" / "bt").mkdir(parents=True, exist_ok=True)
    for name in ("lib", "modules"):
        if not (HOME / name).exists():
            (HOME / name).symlink_to(LIBRARIES / name)
    source, built = Path(os.environ["TORCS_SOURCE"]) / "src", ROOT / "build" / "lib"
    if not (HOME / "tmath").exists():
        (HOME / "tmath").symlink_to(source / "libs" / "math")
    folders: list[Path | str] = [
        HOME,
        "interfaces",
        "libs/tgf",
        "libs/robottools",
        "libs/portability",
        "linux",
    ]
    command: list[Path | str] = ["/usr/bin/g++", "-std=c++20", "-O1", "-shared", "-fPIC"]
    command += [f"-isystem{source / folder}" for folder in folders]
    command += [f"-I{ROOT / 'sdk' / 'c'}", Path(__file__).with_name("racer_robot.cpp")]
    command += [built / "libunderstudy.so", f"-Wl,-rpath,{built}", "-o", HOME / "drivers" / "bt" / "bt.so"]
    subprocess.run(command, check=True)


def start(folder: Path, track: str, seconds: float, **settings: Path) -> subprocess.Popen[bytes]:
    install()
    race = ElementTree.parse(GAME_DATA / "config" / "raceman" / "practice.xml")
    changes = {
        "Tracks/1/name": track,
        "Drivers/1/module": "bt",
        "Drivers/1/idx": "2",
        "Practice/laps": "1000",
    }
    changes |= {"Practice/fuel consumption factor": "0", "Practice/damage factor": "0"}
    for path, value in changes.items():
        for entry in race.findall("/".join(f"*[@name='{name}']" for name in path.split("/"))):
            entry.set("val", value)
    race.write(folder / "race.xml", xml_declaration=True)
    (folder / "config").symlink_to(GAME_DATA / "config")
    environment = {f"RACER_{name.upper()}": str(value) for name, value in settings.items()}
    environment |= {"RACER_SECONDS": str(seconds), "RACER_BT": str(LIBRARIES / "drivers" / "bt" / "bt.so")}
    return subprocess.Popen(
        [LIBRARIES / "torcs-bin", "-l", folder, "-L", HOME, "-D", GAME_DATA, "-r", folder / "race.xml"],
        cwd=GAME_DATA,
        env=environment | {"LD_LIBRARY_PATH": str(LIBRARIES / "lib")},
        stdout=(folder / "log").open("wb"),
    )


def race(track: str, seconds: float, driver: Driver | Clone) -> Json:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if isinstance(driver, Clone):
            driver.policy.save(folder / "racer.policy")
            game = start(folder, track, seconds, policy=folder / "racer.policy", shadow=folder / "shadow")
        else:
            os.mkfifo(folder / "questions")
            os.mkfifo(folder / "answers")
            game = start(folder, track, seconds, questions=folder / "questions", answers=folder / "answers")
            with (
                (folder / "questions").open("rb") as questions,
                (folder / "answers").open("wb", 0) as answers,
            ):
                while question := questions.read(QUESTION.size):
                    values = iter(QUESTION.unpack(question))
                    seen = {
                        name: [next(values), next(values)] if size == 2 else next(values)
                        for name, size in SENSORS.items()
                    }
                    done = driver(seen, dict(zip(ACTUATORS, values, strict=True)))
                    answers.write(struct.pack("3f", *(done[name] for name in ACTUATORS)))
        game.wait()
        result: Json = json.loads((folder / "log").read_text().splitlines()[-1])
        if isinstance(driver, Clone):
            result["shadow"] = np.fromfile(folder / "shadow", np.float32).reshape(-1, 1 + 2 * len(ACTUATORS))
        return result


def calibration_error(clone: Clone, races: list[Json]) -> float:
    """The mean gap between its quality and its agreement with bt, over ten bins."""
    ticks = np.vstack([each["shadow"] for each in races])
    quality, (own, bts) = ticks[:, 0], np.hsplit(ticks[:, 1:], 2)
    agreed = (abs(own - bts) <= [clone.tolerances[name] for name in ACTUATORS]).all(1)
    bins = np.minimum(10 * quality, 9).astype(int)
    return float(abs(np.bincount(bins, quality - agreed)).sum() / len(ticks))


def demonstration(track: str, seconds: float) -> Episode:
    episode: Episode = []

    def watch(seen: Json, done: Json) -> Json:
        episode.append((seen, done))
        return done

    race(track, seconds, watch)
    return episode


def task(unseen: bool, minutes: float) -> Task:
    """Taught on one track and raced there; or taught on four, and raced on two others."""
    us = import_package()
    taught, raced = (TAUGHT_TRACKS, UNSEEN_TRACKS) if unseen else (TAUGHT_TRACKS[:1], TAUGHT_TRACKS[:1])
    teachers = [race(track, RACE_SECONDS, lambda _, done: done) for track in raced]

    def play(players: Players, _episodes: int, seed: int) -> Played:
        def driver() -> Driver | Clone:
            if isinstance(players, Clone):
                return players
            player = players(seed)
            return lambda seen, _: player(seen)

        results = [race(track, RACE_SECONDS, driver()) for track in raced]
        pace = sum(result["metres"] for result in results) / sum(result["metres"] for result in teachers)
        calibration = calibration_error(players, results) if isinstance(players, Clone) else None
        return Played([sum(result["times_off"] for result in results)], pace=pace, calibration=calibration)

    sensors = [(us.Sensor.vector if size == 2 else us.Sensor.number)(name) for name, size in SENSORS.items()]
    schema = us.Schema(sensors, [*map(us.Actuator.number, ACTUATORS)])
    teaching = [demonstration(track, 60 * minutes / len(taught)) for track in taught]
    name = f"TORCS from {minutes} minutes, times off {'unseen tracks' if unseen else 'the taught track'}"
    return Task(
        name,
        0.02,
        schema,
        teaching,
        sum(result["times_off"] for result in teachers),
        play,
        1,
        lower_is_better=True,
        has_baselines=minutes <= 10,
    )
