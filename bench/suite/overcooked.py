"""Overcooked, from pairs of people (HumanCompatibleAI/overcooked_ai). Two clones cook together."""

import json
import sys

from common import DATA, Json, import_package

from suite.kitchen import ITEMS, WAYS, Kitchen, Pot
from suite.task import Episode, Task, episodes_in, recorder, served

ACTIONS = ["stay", *WAYS, "interact"]
POINTS_A_SOUP = 20
STEPS = 400
TICK = 0.15


def seen_by(seat: int, kitchen: Kitchen) -> Json:
    """The published table's columns, but for the loose items, of which there are hardly any."""
    seen: Json = {}
    for who, cook in (("me", kitchen.cooks[seat]), ("mate", kitchen.cooks[1 - seat])):
        parts = {"x": cook.square[0], "y": cook.square[1], "facing": cook.facing, "holds": cook.holds}
        seen |= {f"{who}_{part}": value for part, value in parts.items()}
    for number, pot in enumerate([*kitchen.pots.values(), Pot()][:2]):
        seen |= {f"pot{number}_onions": pot.onions, f"pot{number}_cooked": pot.cooked}
    return seen


def replayed(layout: list[str], views: list[list[dict[str, str]]]) -> tuple[list[Episode], float]:
    """The people's game, checked against their table at every step, and its score."""
    kitchen = Kitchen(layout)
    episodes: list[Episode] = [[], []]
    for rows in zip(*views, strict=True):
        for seat, row in enumerate(rows):
            seen = seen_by(seat, kitchen)
            if any(str(value) != row[name] for name, value in seen.items()):
                raise ValueError(f"the kitchen departs from the recorded game at step {row['step']}")
            episodes[seat].append((seen, {"action": row["action"]}))
        kitchen.step([row["action"] for row in rows])
    return episodes, POINTS_A_SOUP * kitchen.soups * STEPS / len(episodes[0])


def layout_of(room: str) -> list[str]:
    layout: list[str] = json.loads((DATA / "people" / "overcooked-layouts.json").read_text())[room]
    return layout


def serve(room: str) -> None:
    us, layout = import_package(), layout_of(room)
    server = us.Server()
    cooks = [us.Agent(us.Policy(server.wanted_schema), tick_seconds=TICK) for _ in range(2)]
    while server.next_match(cooks[0]):
        server.join(cooks[1])
        kitchen = Kitchen(layout)
        for _ in range(STEPS):
            soups = kitchen.soups
            kitchen.step([cook.act(seen_by(seat, kitchen))[0]["action"] for seat, cook in enumerate(cooks)])
            cooks[0].reward(POINTS_A_SOUP * (kitchen.soups - soups))


def task(room: str) -> Task:
    us = import_package()

    def sensor(name: str) -> object:
        words = {"facing": list(WAYS), "holds": ITEMS}.get(name.split("_")[1])
        return us.Sensor.category(name, words) if words else us.Sensor.number(name)

    teaching, score = replayed(
        layout_of(room), [rows for rows in episodes_in("overcooked.csv.gz") if rows[0]["layout"] == room]
    )
    schema = us.Schema([*map(sensor, teaching[0][0][0])], [us.Actuator.category("action", ACTIONS)])
    title = f"Overcooked, {room.replace('_', ' ')}"
    return Task(title, served(__name__, room), recorder(schema, teaching, TICK), 30, True, score)


if __name__ == "__main__":
    serve(sys.argv[1])
