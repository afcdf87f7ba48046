"""Super Smash Bros. Melee, from the replays among peppi's and slippi-js's tests. With no simulator, a player is
shown the last quarter of each game, and scores the share of the people's presses that it makes too."""

import numpy as np
from common import Json, import_package
from numpy.typing import NDArray

from suite.baselines import Baseline
from suite.task import Episode, Played, Players, Task, episodes_in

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


def task() -> Task:
    us = import_package()
    games: list[Episode] = [
        [
            (
                {name: row[name] for name in WORDS} | {name: float(row[name]) for name in NUMBERS},
                {name: float(row[name]) for name in STICKS} | {name: row[name] == "True" for name in BUTTONS},
            )
            for row in rows
        ]
        for rows in episodes_in("melee.csv.gz")
    ]

    def play(players: Players, episodes: int, first_seed: int) -> Played:
        played = Played()
        held_out = [game[len(game) * 3 // 4 :] for game in games[:episodes]]
        shown = [[seen for seen, _ in game] for game in held_out]
        if isinstance(players, Baseline):
            played.episodes = players.follow(shown, first_seed)
        else:
            played.episodes = [[*map(players(seed), game)] for seed, game in enumerate(shown, first_seed)]
        for own, game in zip(played.episodes, held_out, strict=True):
            persons = [done for _, done in game]
            hits = sum(foreseen(presses(own, button), presses(persons, button)) for button in BUTTONS)
            played.scores.append(hits / sum(len(presses(persons, button)) for button in BUTTONS))
        return played

    words = [
        us.Sensor.category(name, sorted({seen[name] for game in games for seen, _ in game})) for name in WORDS
    ]
    schema = us.Schema(
        [*words, *map(us.Sensor.number, NUMBERS)],
        [*map(us.Actuator.number, STICKS), *map(us.Actuator.button, BUTTONS)],
    )
    teaching = [game[: len(game) * 3 // 4] for game in games]
    return Task(
        "Melee, open loop", 1 / 60, schema, teaching, 1, play, len(games), dict.fromkeys(BUTTONS, False)
    )
