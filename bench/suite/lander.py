"""LunarLander, from a person at a keyboard (nsmoly/LunarLander_RSSM)."""

import statistics

from common import import_package

from suite.task import Task, episodes_in, recorder

NUMBERS = ["x", "y", "vx", "vy", "angle", "spin"]
LEGS = ["left_leg", "right_leg"]
ACTIONS = ["none", "left", "main", "right"]
# Many of his crashes look deliberate.
LEAST_TAUGHT_RETURN = 200


def task(legs_as_flags: bool) -> Task:
    us = import_package()
    flights = [(sum(float(row["reward"]) for row in rows), rows) for rows in episodes_in("lander.csv.gz")]
    flights = [flight for flight in flights if flight[0] > LEAST_TAUGHT_RETURN]
    teaching = [
        [({name: float(row[name]) for name in NUMBERS + LEGS}, {"action": row["action"]}) for row in rows]
        for _, rows in flights
    ]
    sensors = [
        *map(us.Sensor.number, NUMBERS),
        *map(us.Sensor.flag if legs_as_flags else us.Sensor.number, LEGS),
    ]
    schema = us.Schema(sensors, [us.Actuator.category("action", ACTIONS)])
    name = "LunarLander, legs as " + ("flags" if legs_as_flags else "numbers")
    score = statistics.fmean(total for total, _ in flights)
    return Task(name, {"environment": "LunarLander-v3"}, recorder(schema, teaching, 0.02), 60, True, score)
