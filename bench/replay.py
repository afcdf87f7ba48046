"""Real soccer: its ghosts, how well figures act it out, and how quickly a whole match opens."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from common import DATA, PROGRAMS, Json, print_table, understudy

MATCH = DATA / "soccer" / "tracab-table"
RUN = DATA / "mocap" / "accad" / "Male1_C03_Run.bvh"


def measure(*arguments: object) -> Json:
    with subprocess.Popen([PROGRAMS / "bench_replay", *map(str, arguments)], stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        figures: Json = json.load(child.stdout)
        return figures | {"megabytes": os.wait4(child.pid, 0)[2].ru_maxrss / 1000}


def report_ghosts(_options: argparse.Namespace) -> None:
    checks: dict[str, list[object]] = {
        "Tracab, minutes 4 to 6": [MATCH, "--where", "minute>=4"],
        "Metrica EPTS, another match": [DATA / "soccer" / "metrica-epts"],
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder) / "soccer.policy"
        understudy("learn", MATCH, "--where", "minute<4", "-o", policy)
        for name, tracking in checks.items():
            report = understudy("ghost", policy, *tracking)
            errors = [f"{m['mean_error']:.2f} ({m['final_error']:.2f})" for m in report["models"].values()]
            rows.append([name, str(report["players"]), *errors])
    print_table(["Play", "Ghosts", "Learned", "Drawn", "Formation", "Constant velocity"], rows)


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        motion = Path(folder) / "studio.motion"
        began = time.monotonic()
        understudy("animate", DATA / "mocap", "-o", motion)
        print(f"Training takes {time.monotonic() - began:.0f} s.\n")
        real = measure(MATCH, motion, RUN)
        subprocess.run([PROGRAMS / "bench_replay", folder], check=True)
        whole = measure(folder, motion, "-")
    keys = ["off_path", "slide", "planted", "blow_ups", "frame_ms", "frame_ms_p99"]
    print_table(
        ["Motion", *keys],
        (
            [name, *(f"{real[name][key]:.3g}" if key in real[name] else "" for key in keys)]
            for name in ("network", "procedural", "loop", "paced loop")
        ),
    )
    seeks = whole["network"]
    print(f"Ninety minutes open in {whole['open_ms'] / 1000:.1f} s and {whole['megabytes']:.0f} MB.")
    print(f"A seek takes {seeks['seek_ms']:.0f} ms, and at worst {seeks['seek_ms_worst']:.0f} ms.")
