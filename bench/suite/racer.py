"""TORCS, taught by its scripted `bt` robot. It needs Debian's torcs and libplib-dev, and TORCS_SOURCE to name the
unpacked source package, for its headers. The suite counts the times that the car left the road."""

import functools
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from common import ROOT, import_package, understudy

from suite.task import Task

LIBRARIES = Path("/usr/lib/x86_64-linux-gnu/torcs")
GAME_DATA = Path("/usr/share/games/torcs")
HOME = ROOT / "build" / "racer"
TAUGHT_TRACKS = ["g-track-1", "g-track-2", "e-track-3", "wheel-1"]
RACE_SECONDS = 300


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


def program(track: str, seconds: float, longest_run_up: float = 0) -> Path:
    """Writes a script that runs one race. The match's seed picks how long bt drives before it begins."""
    install()
    folder = HOME / f"{track}-{seconds:g}-{longest_run_up:g}"
    folder.mkdir(exist_ok=True)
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
    if not (folder / "config").exists():
        (folder / "config").symlink_to(GAME_DATA / "config")
    words = ["env", "-C", GAME_DATA, f"RACER_SECONDS={seconds}", f"RACER_RUN_UP={longest_run_up}"]
    words += [f"RACER_BT={LIBRARIES / 'drivers' / 'bt' / 'bt.so'}", f"LD_LIBRARY_PATH={LIBRARIES / 'lib'}"]
    words += [LIBRARIES / "torcs-bin", "-l", folder, "-L", HOME, "-D", GAME_DATA, "-r", folder / "race.xml"]
    script = folder / "torcs"
    script.write_text(f"#!/bin/sh\nexec {shlex.join(map(str, words))} >/dev/null\n")
    script.chmod(0o755)
    return script


def record(file: Path, tracks: list[str], minutes: float) -> None:
    """One race on each."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{track}.h5" for track in tracks]
        for track, each in zip(tracks, files, strict=True):
            game = program(track, 60 * minutes / len(tracks))
            understudy("record", "--program", game, "--minutes", 0.01, "-o", each)
        recordings = map(import_package().Recording.load, files)
        functools.reduce(lambda some, more: some.merged(more), recordings).save(file)


def task(track: str, minutes: float) -> Task:
    """Taught on the one track; or, if it is not among them, on four others."""
    seen = track in TAUGHT_TRACKS
    return Task(
        f"TORCS from {minutes} minutes, times off {'the taught' if seen else 'the unseen'} track {track}",
        {"program": [str(program(track, RACE_SECONDS))]},
        lambda file: record(file, [track] if seen else TAUGHT_TRACKS, minutes),
        1,
        measure="times_off",
        lower_is_better=True,
        has_baselines=minutes <= 10,
    )
