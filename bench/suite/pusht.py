"""Push-T, from people with a mouse (Chi and others, 2023)."""

import itertools
import math
import random

from common import Json, import_package

from suite.pusht_table import Table
from suite.task import Task, episodes_in, recorder, served

SENSORS = ["agent_x", "agent_y", "block_x", "block_y", "block_angle"]
ACTUATORS = ["action_x", "action_y"]
TAUGHT_EPISODES = 90
STEPS = 300
TICK = 0.1


def situation(row: list[float], marked: bool) -> Json:
    if marked:
        return {"agent": row[:2], "block": row[2:4], "block_angle": row[4]}
    return dict(zip(SENSORS, row, strict=True))


def serve() -> None:
    """The score is the most of the mark that was ever covered."""
    us = import_package()
    server = us.Server()
    marked = len(server.wanted_schema.actuators) == 1
    agent = us.Agent(us.Policy(server.wanted_schema), tick_seconds=TICK)
    while match := server.next_match(agent):
        place = random.Random(match.seed).uniform
        table = Table(
            (place(50, 450), place(50, 450)), (place(100, 400), place(100, 400)), place(0, math.tau)
        )
        best = 0.0
        for _ in range(STEPS):
            done, _ = agent.act(situation(table.row(), marked))
            before = table.row()[2:]
            table.push(*(done["action"] if marked else done.values()))
            best = max(best, table.score() if table.row()[2:] != before else 0)
            if best == 1:
                break
        agent.reward(best)


def task(marked: bool) -> Task:
    """With a schema that marks the positions, or with the bare table's numbers."""
    us = import_package()

    def step(row: dict[str, str]) -> tuple[Json, Json]:
        aim = [float(row[name]) for name in ACTUATORS]
        action = {"action": aim} if marked else dict(zip(ACTUATORS, aim, strict=True))
        return situation([float(row[name]) for name in SENSORS], marked), action

    if marked:
        places = [us.Sensor.position("agent"), us.Sensor.position("block"), us.Sensor.number("block_angle")]
        schema = us.Schema(places, [us.Actuator.point("action")], origin="agent")
    else:
        schema = us.Schema([*map(us.Sensor.number, SENSORS)], [*map(us.Actuator.number, ACTUATORS)])
    teaching = [[*map(step, rows)] for rows in itertools.islice(episodes_in("pusht.csv.gz"), TAUGHT_EPISODES)]
    relative_to = {"action": "agent"} if marked else dict(zip(ACTUATORS, SENSORS, strict=False))
    name = "Push-T, " + ("positions marked" if marked else "bare table")
    return Task(
        name, served(__name__), recorder(schema, teaching, TICK, relative_to), 50, teachers_score=0.89
    )


if __name__ == "__main__":
    serve()
