import gymnasium
import numpy as np
import pytest
import understudy
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence
from understudy import Actuator, Agent, Policy, Recording, Refusal, Schema, Sensor
from understudy.gym import Player, RecordEpisodes, schema_for


def play(env, choose, seed):
    observation, _ = env.reset(seed=seed)
    total, over = 0.0, False
    while not over:
        observation, reward, terminated, truncated, _ = env.step(choose(observation))
        total, over = total + reward, terminated or truncated
    return total


def test_a_recorded_cartpole_teacher_is_cloned(tmp_path):
    env = RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path / "pole.journal")
    returns = [play(env, lambda seen: int(seen @ [0.1, 0.5, 10, 2] > 0), seed) for seed in range(10)]
    env.close()
    recording = Recording.load(tmp_path / "pole.journal")
    assert [sum(episode.rewards) for episode in recording.episodes] == returns

    env = gymnasium.make("CartPole-v1")
    player = Player(Policy.learn(recording), env)
    assert np.mean([play(env, player, seed) for seed in range(100, 103)]) > 400


class Echo(gymnasium.Env):
    """It has every kind of space, and writes each observation over the last."""

    observation_space = spaces.Dict(turn=spaces.Box(0, 9, (1, 1)), odd=spaces.Discrete(2, start=-1))
    action_space = spaces.Tuple(
        [spaces.MultiDiscrete([2, 3]), spaces.MultiBinary(2), spaces.Dict(push=spaces.Box(-1, 1, (2, 2)))]
    )

    def reset(self, *, seed=None, options=None):
        self.seen = {"turn": np.zeros((1, 1), np.float32), "odd": -1}
        return self.seen, {}

    def step(self, action):
        self.seen["turn"] += 1
        self.seen["odd"] = -1 - self.seen["odd"]
        return self.seen, 0, self.seen["turn"].item() == 6, False, {}


def echo(seen):
    odd = seen["odd"] + 1
    push = np.full((2, 2), odd - 0.5, np.float32)
    return np.array([odd, 2 * odd]), np.array([1 - odd, odd], np.int8), {"push": push}


def test_nested_spaces_are_recorded_and_played(tmp_path):
    env = RecordEpisodes(Echo(), tmp_path / "echo.journal")
    for seed in range(20):
        play(env, echo, seed)
    env.close()
    recording = Recording.load(tmp_path / "echo.journal")
    assert list(recording.episodes[0].sensor_arrays["observations.turn"].flat) == [0, 1, 2, 3, 4, 5]
    seen = {"turn": np.array([[3]], np.float32), "odd": 0}
    action = Player(Policy.learn(recording), env)(seen)
    assert action in env.action_space
    assert data_equivalence(action, echo(seen))

    env.observation_space = spaces.Text(5)
    with pytest.raises(Refusal, match="Text"):
        schema_for(env)


def test_an_automatic_reset_is_not_recorded_as_a_step(tmp_path):
    env = RecordEpisodes(gymnasium.wrappers.Autoreset(Echo()), tmp_path / "echo.journal")
    seen, _ = env.reset()
    for _ in range(20):
        seen, *_ = env.step(echo(seen))
    env.close()
    episodes = Recording.load(tmp_path / "echo.journal").episodes
    assert [list(each.sensor_arrays["observations.turn"].flat) for each in episodes] == [
        [0, 1, 2, 3, 4, 5]
    ] * 3


def test_a_policy_whose_choices_came_as_one_array_plays_them():
    env = Echo()
    env.observation_space = env.action_space = spaces.MultiDiscrete([2, 3], seed=1)
    recording = Recording(Schema([Sensor.array("observations", 2)], [Actuator.vector("actions", 2)]))
    for _ in range(10):
        shown = [env.observation_space.sample() for _ in range(30)]
        recording.add_episode(
            [{"observations": each} for each in shown], [{"actions": each} for each in shown]
        )
    action = Player(Policy.learn(recording), env)(np.array([1, 2]))
    assert action in env.action_space
    assert list(action) == [1, 2]


def test_our_games_take_a_render_mode_of_none():
    env = gymnasium.make("understudy/Soccer-v0", render_mode=None)
    assert env.reset(seed=1)[0] in env.observation_space


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Soccer", "Football"])
def test_our_games_pass_the_checker_and_end(name):
    env = gymnasium.make(f"understudy/{name}-v0").unwrapped
    check_env(env)
    env.action_space.seed(1)
    assert any(play(env, lambda _: env.action_space.sample(), seed) != 0 for seed in range(5))


@pytest.mark.parametrize("name", ["Squad", "Soccer-11"])
def test_the_other_games_pass_the_checker_and_take_a_policys_actions(name):
    env = gymnasium.make(f"understudy/{name}-v0").unwrapped
    check_env(env)
    agent = Agent(Policy.learn(understudy.record(name.lower(), env.game.teachers[0], minutes=0.5)))
    before, _ = env.reset(seed=1)
    for _ in range(20):
        after, *_ = env.step(env.action_for(agent.act(env.situation)[0]))
    assert not data_equivalence(before, after)


def test_a_clone_scores_more_than_one_who_stands_still():
    env = gymnasium.make("understudy/Soccer-v0").unwrapped
    agent = Agent(Policy.learn(understudy.record("soccer", "long-ball", minutes=3)))
    clone = sum(play(env, lambda _: env.action_for(agent.act(env.situation)[0]), seed) for seed in range(16))
    assert clone > sum(play(env, lambda _: env.action_for({}), seed) for seed in range(16))
