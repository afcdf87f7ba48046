"""What the graph adds for a scripted boxer, who answers an opening with a fixed run of strikes."""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import Json, print_table
from control import learned

COMBINATIONS = {
    "high": ["jab", "jab", "hook", "hook", "hook", "kick"],
    "low": ["kick", "kick", "jab", "hook", "jab", "jab"],
}


def bout(dice: random.Random) -> Iterator[tuple[Json, str]]:
    """The opening shows for one step, so nothing in the situation says how far a combination has got."""
    opening = dice.choice(list(COMBINATIONS))
    began = dice.randrange(12)
    strikes = ["guard"] * began + COMBINATIONS[opening] + ["guard"] * (14 - began)
    for step, strike in enumerate(strikes):
        yield {"range": dice.random(), "opening": opening if step == began else "none"}, strike


def finished(folder: Path, *options: str) -> float:
    dice = random.Random(2)
    bouts = [list(bout(dice)) for _ in range(200)]
    with learned(folder, folder / "boxer.csv", *options) as act:
        played = [
            [(act(seen, step == 0)["action"], strike) for step, (seen, strike) in enumerate(steps)]
            for steps in bouts
        ]
    return sum(all(done == strike for done, strike in steps if strike != "guard") for steps in played) / len(
        bouts
    )


def report(_options: argparse.Namespace) -> None:
    dice = random.Random(1)
    rows = [
        f"{episode},{seen['range']},{seen['opening']},{strike}"
        for episode in range(60)
        for seen, strike in bout(dice)
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "boxer.csv").write_text("\n".join(["episode,range,opening,action", *rows]))
        row = [f"{finished(folder):.0%}", f"{finished(folder, '--without', 'graph'):.0%}"]
    print_table(["With the graph", "Without"], [row])
