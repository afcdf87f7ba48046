"""Each feature through each interface, with ten times the sensors, the actuators or the rows."""

import argparse
import json
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from common import PROGRAMS, ROOT, import_package, print_table
from scale import cost

type Times = dict[str, float]


class Shape(NamedTuple):
    sensors: int
    actuators: int
    rows: int


SHAPES = {
    "sensors": (Shape(500, 2, 100), Shape(5000, 2, 100)),
    "actuators": (Shape(8, 10, 100), Shape(8, 100, 100)),
    "rows": (Shape(8, 2, 2000), Shape(8, 2, 20_000)),
}
LONG_TABLES = (Shape(8, 2, 200_000), Shape(8, 2, 2_000_000))


def write_table(path: Path, shape: Shape) -> list[object]:
    """Each actuator is a key that follows one sensor. Returns the arguments that import it."""
    draw = random.Random(1).random
    actuators = [f"a{at}" for at in range(shape.actuators)]
    with path.open("w") as table:
        print(*(f"s{at}" for at in range(shape.sensors)), *actuators, sep=",", file=table)
        for _ in range(shape.rows):
            seen = [draw() for _ in range(shape.sensors)]
            done = [
                "1" if seen[at % shape.sensors] > 0.3 + at % 7 / 15 else "0" for at in range(shape.actuators)
            ]
            print(",".join([f"{value:.3f}" for value in seen] + done), file=table)
    return ["import", path, "--actions", ",".join(actuators), "--force", "-o", path.with_suffix(".h5")]


def situation_of(shape: Shape) -> dict[str, float]:
    return {f"s{at}": round(random.random(), 3) for at in range(shape.sensors)}


def time_commands(folder: Path, shape: Shape) -> Times:
    recording, policy = folder / "x.h5", folder / "x.policy"
    commands: dict[str, list[object]] = {
        "import": write_table(folder / "x.csv", shape),
        "info": ["info", recording],
        "export": ["export", recording, "--format", "csv", "--force", "-o", folder / "out.csv"],
        "learn": ["learn", recording, "--threads", 1, "--force", "-o", policy],
        "explain": ["explain", policy, "--from", recording],
        "similar": ["similar", policy, "--from", recording],
    }
    times = {name: cost(*arguments)[0] for name, arguments in commands.items()}
    count = 400_000 // (shape.sensors + 10 * shape.actuators)
    lines = "".join(json.dumps({"situation": situation_of(shape)}) + "\n" for _ in range(count))
    times["act, a line"] = (cost("act", policy, lines=lines.encode())[0] - cost("act", policy)[0]) / count
    return times


def time_program(*command: object) -> Times:
    lines = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True, text=True).stdout
    return {feature: float(seconds) for feature, seconds in (line.split("\t") for line in lines.splitlines())}


def seconds_a_call(call: Callable[[], object]) -> float:
    began, calls = time.process_time(), 0
    while (passed := time.process_time() - began) < 0.02:
        call()
        calls += 1
    return passed / calls


def time_python(folder: Path, shape: Shape) -> Times:
    package = import_package()
    package.set_background(paused=True)
    recording = package.Recording.load(folder / "x.h5")
    policy = package.Policy.load(folder / "x.policy")
    agent, episode, seen = package.Agent(policy), recording.episodes[0], situation_of(shape)
    situations, actions, schema = list(episode.situations), list(episode.actions), recording.schema
    turned = package.Schema(schema.sensors[::-1], schema.actuators[::-1])
    calls: dict[str, Callable[[], object]] = {
        "load a recording": lambda: package.Recording.load(folder / "x.h5"),
        "situations[i]": lambda: recording.episodes[0].situations[5],
        "all situations": lambda: list(episode.situations),
        "sensor_arrays": lambda: episode.sensor_arrays,
        "add_episode": lambda: package.Recording(schema).add_episode(situations, actions),
        "conformed": lambda: recording.conformed(turned),
        "merged": lambda: recording.merged(recording),
        "act": lambda: agent.act(seen),
        "watch": lambda: agent.watch(seen, actions[0]),
    }
    times = {name: min(seconds_a_call(call) for _ in range(5)) for name, call in calls.items()}
    package.set_background()
    return times


def compile_csharp(folder: Path) -> Path | None:
    if not shutil.which("mcs"):
        print("C# is left out, since Mono is not installed.\n")
        return None
    sources = [ROOT / "bench/Scale.cs", *(ROOT / "bindings/csharp/Runtime").glob("*.cs")]
    subprocess.run(["mcs", "-optimize", f"-out:{folder / 'scale.exe'}", *sources], check=True)
    shutil.copy(ROOT / "build/lib/libunderstudy.so", folder)
    return folder / "scale.exe"


def time_all(folder: Path, shape: Shape, csharp: Path | None) -> Times:
    interfaces = {"Command": time_commands(folder, shape)}
    interfaces["C"] = time_program(PROGRAMS / "bench_scale_c", folder / "x.policy")
    if csharp:
        interfaces["C#"] = time_program("mono", csharp, folder / "x.policy", shape.sensors, shape.actuators)
    interfaces["Python"] = time_python(folder, shape)
    return {
        f"{name}: {feature}": each for name, times in interfaces.items() for feature, each in times.items()
    }


def growth(small: float, large: float) -> str:
    return f"{small:,.4g} to {large:,.4g} ({large / small:.1f})"


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        csharp = compile_csharp(folder)
        times = [[time_all(folder, shape, csharp) for shape in pair] for pair in SHAPES.values()]
        long = [cost(*write_table(folder / "long.csv", shape)) for shape in LONG_TABLES]
    print_table(
        [
            "Milliseconds",
            *(f"{getattr(a, axis):,} to {getattr(b, axis):,} {axis}" for axis, (a, b) in SHAPES.items()),
        ],
        (
            [feature, *(growth(1000 * a[feature], 1000 * b[feature]) for a, b in times)]
            for feature in times[0][0]
        ),
    )
    seconds, megabytes = (growth(*pair) for pair in zip(*long, strict=True))
    print(f"Importing 200,000 and 2,000,000 rows of CSV takes {seconds} seconds, and {megabytes} MB.\n")
