"""Push-T, from people with a mouse (Chi and others, 2023)."""

import itertools
import math
import random

from common import Json, import_package

from suite.pusht_table import Table
from suite.task import Played, Players, Task, episodes_in

SENSORS = ["agent_x", "agent_y", "block_x", "block_y", "block_angle"]
ACTUATORS = ["action_x", "action_y"]
TAUGHT_EPISODES = 90
STEPS = 300


def task(marked: bool) -> Task:
    """With a schema that marks the positions, or with the bare table's numbers."""
    us = import_package()

    def situation(row: list[float]) -> Json:
        if marked:
            return {"agent": row[:2], "block": row[2:4], "block_angle": row[4]}
        return dict(zip(SENSORS, row, strict=True))

    def action(aim: list[float]) -> Json:
        return {"action": aim} if marked else dict(zip(ACTUATORS, aim, strict=True))

    def play(players: Players, episodes: int, first_seed: int) -> Played:
        played = Played()
        for seed in range(first_seed, first_seed + episodes):
            place = random.Random(seed).uniform
            table = Table(
                (place(50, 450), place(50, 450)), (place(100, 400), place(100, 400)), place(0, math.tau)
            )
            player = players(seed)
            best = 0.0
            for _ in range(STEPS):
                done = player(situation(table.row()))
                before = table.row()[2:]
                table.push(*(done["action"] if marked else done.values()))
                best = max(best, table.score() if table.row()[2:] != before else 0)
                if best == 1:
                    break
            played.scores.append(best)
        return played

    if marked:
        places = [us.Sensor.position("agent"), us.Sensor.position("block"), us.Sensor.number("block_angle")]
        schema = us.Schema(places, [us.Actuator.point("action")], origin="agent")
    else:
        schema = us.Schema([*map(us.Sensor.number, SENSORS)], [*map(us.Actuator.number, ACTUATORS)])
    teaching = [
        [
            (situation([float(row[c]) for c in SENSORS]), action([float(row[c]) for c in ACTUATORS]))
            for row in rows
        ]
        for rows in itertools.islice(episodes_in("pusht.csv.gz"), TAUGHT_EPISODES)
    ]
    relative_to = {"action": "agent"} if marked else dict(zip(ACTUATORS, SENSORS, strict=False))
    name = "Push-T, " + ("positions marked" if marked else "bare table")
    return Task(name, 0.1, schema, teaching, 0.89, play, 50, relative_to=relative_to)
