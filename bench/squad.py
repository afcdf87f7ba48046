"""The squad's plays, scripted and learned, on generated maps."""

import argparse
import json
import tempfile
from pathlib import Path

from common import ROOT, print_table, understudy

PLAYS = ROOT / "examples" / "team-plays"
MAPS = 200
RESULTS = ["success", "heavy losses", "threat remains", "wait timed out"]


def learned_play(folder: Path, seed: int) -> Path:
    understudy("record", "--game", "squad", "--minutes", 20, "--seed", seed, "-o", folder / f"{seed}.h5")
    understudy("learn", folder / f"{seed}.h5", "-o", folder / f"{seed}.policy")
    task = {"rules": [{"rule": "learned", "policy": f"{seed}.policy"}]}
    team_play = {"name": "learned", "states": [{"name": "go", "tasks": [task]}]}
    file = folder / f"{seed}.play.json"
    file.write_text(json.dumps({"version": 3, "game": "squad", "seconds": 180, "team_plays": [team_play]}))
    return file


def row(name: str, play: Path) -> list[str]:
    results = understudy("run", play, "--times", MAPS)["results"]
    return [name, *(f"{results.get(result, 0) / MAPS:.1%}" for result in RESULTS)]


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plays = {name: PLAYS / f"{name}.play.json" for name in ("react-to-fire", "walk-in")}
        plays |= {f"Learned from recording {seed}": learned_play(Path(folder), seed) for seed in (1, 2, 3)}
        print_table(["Play", *RESULTS], (row(name, play) for name, play in plays.items()))
