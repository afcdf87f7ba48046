"""The viewer's time to build a frame with 100,000 samples, against Dear ImGui's and ImPlot's demo windows."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from common import PROGRAMS, print_table, understudy


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        recording, policy = Path(folder) / "long.h5", Path(folder) / "long.policy"
        understudy("record", "--game", "soccer", "--teacher", "buckland", "--minutes", 45, "-o", recording)
        understudy("learn", recording, "-o", policy)
        print(f"{understudy('info', recording)['samples']} samples\n")
        command = [
            "xvfb-run",
            "--auto-servernum",
            str(PROGRAMS / "bench_frames"),
            str(policy),
            str(recording),
        ]
        environment = os.environ | {"XDG_STATE_HOME": folder}
        peer, *views = json.loads(
            subprocess.run(command, stdout=subprocess.PIPE, check=True, env=environment).stdout
        )
    print_table(
        ["View", "Median, ms", "99th percentile", "Most", "Longest wait", "Median / peer's"],
        (
            [view["view"]]
            + [f"{view[figure]:.2f}" for figure in ("median", "p99", "most", "longest_wait")]
            + [f"{view['median'] / peer['median']:.1f}"]
            for view in [*views, peer]
        ),
    )
