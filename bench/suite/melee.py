"""Super Smash Bros. Melee, from the replays among peppi's and slippi-js's tests. With no simulator, a player is
shown the last quarter of each game, and scores the share of the people's presses that it makes too."""

import numpy as np
from common import Json, import_package
from numpy.typing import NDArray

from suite.task import Episode, Task, episodes_in, recorder, served

WORDS = ["stage", "me_character", "me_state", "foe_character", "foe_state"]
NUMBERS = [
    f"{who}_{part}"
    for who in ("me", "foe")
    for part in ("state_frame", "x", "y", "facing", "percent", "shield", "stocks")
]
STICKS = ["stick_x", "stick_y", "cstick_x", "cstick_y"]
BUTTONS = ["a", "b", "jump", "grab", "shield"]
NEAR_FRAMES = 3


def presses(actions: list[Json], button: str) -> NDArray[np.intp]:
    return np.flatnonzero(np.diff([int(action[button]) for action in actions]) > 0)


def foreseen(own: NDArray[np.intp], persons: NDArray[np.intp]) -> int:
    return sum(bool((abs(own - frame) <= NEAR_FRAMES).any()) for frame in persons)


def recorded_games() -> list[Episode]:
    return [
        [
            (
                {name: row[name] for name in WORDS} | {name: float(row[name]) for name in NUMBERS},
                {name: float(row[name]) for name in STICKS} | {name: row[name] == "True" for name in BUTTONS},
            )
            for row in rows
        ]
        for rows in episodes_in("melee.csv.gz")
    ]


def serve() -> None:
    """A match is all the games, each an episode."""
    us, held_out = import_package(), [game[len(game) * 3 // 4 :] for game in recorded_games()]
    server = us.Server()
    agent = us.Agent(us.Policy(server.wanted_schema), tick_seconds=1 / 60)
    while server.next_match(agent):
        for game in held_out:
            own, persons = [agent.act(seen)[0] for seen, _ in game], [done for _, done in game]
            hits = sum(foreseen(presses(own, button), presses(persons, button)) for button in BUTTONS)
            agent.reward(hits / sum(len(presses(persons, button)) for button in BUTTONS) / len(held_out))
            agent.end_episode()


def task() -> Task:
    us, games = import_package(), recorded_games()
    words = [
        us.Sensor.category(name, sorted({seen[name] for game in games for seen, _ in game})) for name in WORDS
    ]
    schema = us.Schema(
        [*words, *map(us.Sensor.number, NUMBERS)],
        [*map(us.Actuator.number, STICKS), *map(us.Actuator.button, BUTTONS)],
    )
    teaching = [game[: len(game) * 3 // 4] for game in games]
    return Task("Melee, open loop", served(__name__), recorder(schema, teaching, 1 / 60), 1, True, 1)


if __name__ == "__main__":
    serve()
