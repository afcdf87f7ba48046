"""Recording any environment, playing it with what was learned, and tuning on it."""

import copy
import os
from typing import Any, SupportsFloat

import gymnasium

from understudy import Agent, Journal, Policy, Recorder, Refusal, Schema, Step
from understudy.gym.spaces import actuators_for, by_name, from_names, sensors_for

type Env = gymnasium.Env[Any, Any]


def schema_for(env: Env) -> Schema:
    return Schema(sensors_for(env.observation_space), actuators_for(env.action_space))


class RecordEpisodes(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Records every step to a crash-safe journal. A journal that exists is added to."""

    def __init__(self, env: Env, path: str | os.PathLike[str], step_seconds: float = 0.1) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, path=path, step_seconds=step_seconds)
        gymnasium.Wrapper.__init__(self, env)
        self._journal = Journal(path, schema_for(env))
        self._recorder: Recorder | None = Recorder(self._journal, step_seconds)
        self._seen: dict[str, Any] = {}
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._open_recorder().end_episode(terminated=False)
        observation, info = self.env.reset(seed=seed, options=options)
        self._see(observation)
        self._over = False
        return observation, info

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        recorder = self._open_recorder()
        done = copy.deepcopy(by_name(self.action_space, "actions", action))
        observation, reward, terminated, truncated, info = self.env.step(action)
        # Gymnasium's Autoreset spends the step after an ending on a reset, and ignores its action.
        was_reset = self._over and not (reward or terminated or truncated)
        if not was_reset:
            recorder.tick(self._seen, done, float(reward))
        self._see(observation)
        self._over = bool(terminated or truncated)
        if self._over:
            recorder.end_episode(bool(terminated), self._seen)
        return observation, reward, terminated, truncated, info

    def close(self) -> None:
        if self._recorder is not None:
            self._recorder.end_episode(terminated=False)
        self._recorder = None
        self._journal.close()
        super().close()

    def _see(self, observation: Any) -> None:
        # Some environments write the next observation into the same array.
        self._seen = copy.deepcopy(by_name(self.observation_space, "observations", observation))

    def _open_recorder(self) -> Recorder:
        if self._recorder is None:
            raise Refusal("the recording is closed")
        return self._recorder


class Player:
    """Turns an environment's observations into its actions, by a policy learned from its episodes."""

    def __init__(
        self, policy: Policy, env: Env, seed: int = 0, likeliest: bool = False, difficulty: float = 0
    ) -> None:
        self._agent = Agent(policy, seed=seed, likeliest=likeliest)
        self._agent.difficulty = difficulty
        self._observations, self._actions = env.observation_space, env.action_space
        self._sensors = {sensor.name for sensor in policy.schema.sensors}
        self.quality = 0.0

    def __call__(self, observation: Any) -> Any:
        situation = by_name(self._observations, "observations", observation, self._sensors)
        action, self.quality = self._agent.act(situation)
        return from_names(self._actions, "actions", action)

    def end_episode(self) -> None:
        self._agent.end_episode()


class Sparring:
    """Any Gymnasium environment as one for `Policy.tune`. Its one reward is named `reward`."""

    def __init__(self, env: Env) -> None:
        self.rewards = ["reward"]
        self._env = env

    def reset(self, seed: int) -> Step:
        return Step(self._named(self._env.reset(seed=seed)[0]))

    def step(self, action: dict[str, Any]) -> Step:
        done = from_names(self._env.action_space, "actions", action)
        observation, reward, terminated, truncated, _ = self._env.step(done)
        return Step(self._named(observation), {"reward": float(reward)}, terminated, truncated)

    def _named(self, observation: Any) -> dict[str, Any]:
        return by_name(self._env.observation_space, "observations", observation)
