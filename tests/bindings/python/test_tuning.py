import random

import gymnasium
import numpy as np
import pytest
from understudy import (
    Actuator,
    Agent,
    Policy,
    Recording,
    Refusal,
    Regimen,
    Schema,
    ScratchPolicy,
    Sensor,
    Step,
    TuneOptions,
)
from understudy.gym import Sparring, schema_for

SCHEMA = Schema([Sensor.number("wind")], [Actuator.category("side", ["left", "right"])])
BRIEFLY = {"decisions": 5000, "regimen": Regimen(decisions_a_round=500, lanes=1, rate=0.01)}


class Range:
    def __init__(self, pay=1.0):
        self.rewards = ["hit"]
        self.pay = pay

    def reset(self, seed):
        self.wind = random.Random(seed).uniform(-1, 1)
        return Step({"wind": self.wind})

    def step(self, action):
        hit = (action["side"] == "left") == (self.wind < 0)
        return Step({"wind": 0}, {"hit": self.pay * hit}, terminated=True)


@pytest.fixture
def clone():
    dice = random.Random(1)
    recording = Recording(SCHEMA)
    for _ in range(20):
        winds = [{"wind": dice.uniform(-1, 1)} for _ in range(20)]
        recording.add_episode(winds, [{"side": dice.choice(["left", "right"])} for _ in winds])
    return Policy.learn(recording)


def test_an_outside_game_tunes_a_policy(clone):
    tuned = clone.tune(Range, TuneOptions(**BRIEFLY))
    assert tuned.tuning_rounds[-1].reward > 0.8
    agent = Agent(tuned, likeliest=True)
    for difficulty, side in [(1, "left"), (-1, "right")]:
        agent.difficulty = difficulty
        assert agent.act({"wind": -0.8})[0]["side"] == side
    with pytest.raises(Refusal, match="from -1 to 1"):
        agent.difficulty = 2


def test_rewards_may_be_listed_in_the_environments_order(clone):
    class Listed(Range):
        spare = ()

        def step(self, action):
            step = super().step(action)
            return Step(step.situation, [*step.rewards.values(), *self.spare], terminated=True)

    assert clone.tune(Listed, TuneOptions(**BRIEFLY)).tuning_rounds[-1].reward > 0.8
    Listed.spare = (1,)
    with pytest.raises(Refusal, match="2 rewards; give one for each of hit"):
        clone.tune(Listed, TuneOptions(**BRIEFLY))


def test_a_games_mistakes_reach_its_caller(clone):
    with pytest.raises(Refusal, match="the reward 'hit' was"):
        clone.tune(lambda: Range(float("inf")), TuneOptions(**BRIEFLY))
    with pytest.raises(TypeError):
        clone.tune(lambda: Range(None), TuneOptions(**BRIEFLY))


def test_ppo_from_scratch_balances_the_pole():
    def make():
        return Sparring(gymnasium.make("CartPole-v1"))

    regimen = Regimen(decisions_a_round=2048, lanes=1, epochs=10, batches=32, trust=0.95)
    schema = schema_for(gymnasium.make("CartPole-v1"))
    trained = ScratchPolicy(schema, make, TuneOptions(decisions=16_000, regimen=regimen))
    env, returns = make(), []
    for seed in range(5):
        step, total = env.reset(seed), 0
        while not (step.terminated or step.truncated):
            step = env.step(trained.act(step.situation))
            total += step.rewards["reward"]
        returns.append(total)
    assert np.mean(returns) > 200
