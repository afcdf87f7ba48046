"""LunarLander, from a person at a keyboard (nsmoly/LunarLander_RSSM)."""

import statistics

import gymnasium
from common import import_package

from suite.task import Played, Players, Task, episodes_in

NUMBERS = ["x", "y", "vx", "vy", "angle", "spin"]
LEGS = ["left_leg", "right_leg"]
ACTIONS = ["none", "left", "main", "right"]
# Many of his crashes look deliberate.
LEAST_TAUGHT_RETURN = 200


def play(players: Players, episodes: int, first_seed: int) -> Played:
    played = Played()
    with gymnasium.make("LunarLander-v3", disable_env_checker=True) as env:
        for seed in range(first_seed, first_seed + episodes):
            seen, _ = env.reset(seed=seed)
            player, actions, total, over = players(seed), [], 0.0, False
            while not over:
                actions.append(player(dict(zip(NUMBERS + LEGS, seen.tolist(), strict=True))))
                seen, reward, landed, timed_out, _ = env.step(ACTIONS.index(actions[-1]["action"]))
                total, over = total + float(reward), landed or timed_out
            played.scores.append(total)
            played.episodes.append(actions)
    return played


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
    return Task(name, 0.02, schema, teaching, score, play, 60, {"action": "none"})
