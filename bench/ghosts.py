"""Learned defenders against real ones."""

import argparse
import tempfile
from pathlib import Path

from common import DATA, print_table, understudy

NFL = DATA / "nfl"


def report(_options: argparse.Namespace) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder) / "defence.policy"
        understudy("learn", NFL / "highlights" / "learn", "-o", policy)
        for tracking in (NFL / "highlights" / "check", NFL / "big-data-bowl" / "2019"):
            result = understudy("ghost", policy, tracking)
            models = result["models"]
            errors = [f"{model['mean_error']:.2f} ({model['final_error']:.2f})" for model in models.values()]
            ratio = models["learned"]["mean_error"] / models["cover"]["mean_error"]
            rows.append([tracking.name, str(result["players"]), *errors, f"{ratio:.2f}"])
    print_table(["Plays", "Defenders", "Learned", "Cover", "Constant velocity", "Learned / cover"], rows)
