"""Teaches an agent to dodge, then lets it play."""

import numpy as np
from understudy import Actuator, Agent, Policy, Schema, Sensor

schema = Schema([Sensor.vector("rock")], [Actuator.category("dodge", ["stay", "left", "right"])])
agent = Agent(Policy(schema))

for x, y in np.random.default_rng(1).uniform([-5, 0], [5, 10], size=(600, 2)):
    dodge = "stay" if y > 4 else "left" if x > 0 else "right"  # Your player's input goes here.
    agent.watch({"rock": [x, y]}, {"dodge": dodge})
agent.finish_learning()  # A game need not wait for this.

action, quality = agent.act({"rock": [2, 1]})
print(f"dodge {action['dodge']}, quality {quality:.2f}")
