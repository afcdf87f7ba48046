"""Any environment as a game that `match`, `compare` and `tune` can drive."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from understudy import Actuator, Agent, Policy, Refusal, Sensor, Server
from understudy.gym.spaces import by_name, from_names, leaves
from understudy.gym.teaching import Env, schema_for


class Layout:
    """Pairs a space's numbers with a schema's: by name if all the names agree, and otherwise in order."""

    def __init__(self, space: Space[Any], name: str, channels: Sequence[Sensor | Actuator]) -> None:
        self._space, self._name = space, name
        self._leaves = dict(leaves(space, name))
        self._channels = list(channels)
        named = {channel.name.removeprefix(f"{name}."): channel for channel in channels}
        wanted = [leaf.removeprefix(f"{name}.") for leaf in self._leaves]
        if named.keys() == set(wanted):
            self._channels = [named[leaf] for leaf in wanted]
        self._starts = np.concatenate([starts_of(leaf) for leaf in self._leaves.values()])
        self._leaf_ends = np.cumsum([len(starts_of(leaf)) for leaf in self._leaves.values()])
        self._ends = np.cumsum([channel.size for channel in self._channels])
        if any(channel.kind in ("entities", "target") for channel in channels):
            raise Refusal(f"the environment's {name} have a fixed size, and cannot fill a list of entities")
        if self._ends[-1] != self._leaf_ends[-1]:
            listed = ", ".join(channel.name for channel in channels)
            raise Refusal(
                f"the environment's {name} are {self._leaf_ends[-1]} numbers, "
                f"but those of the schema are {self._ends[-1]}: {listed}"
            )

    def named(self, value: Any) -> dict[str, Any]:
        numbers = np.concatenate(
            [np.ravel(part) for part in by_name(self._space, self._name, value).values()]
        )
        named: dict[str, Any] = {}
        for channel, end in zip(self._channels, self._ends, strict=True):
            own = numbers[end - channel.size : end]
            if channel.kind != "category":
                named[channel.name] = own
            elif channel.numeric_categories:
                named[channel.name] = int(own[0])
            elif 0 <= (index := int(own[0] - self._starts[end - 1])) < len(channel.categories):
                named[channel.name] = channel.categories[index]
            else:
                raise Refusal(
                    f"the environment gave {own[0]:g} for '{channel.name}', which has no such category"
                )
        return named

    def value(self, named: dict[str, Any]) -> Any:
        parts = []
        for channel, end in zip(self._channels, self._ends, strict=True):
            own = named[channel.name]
            if isinstance(own, str):
                own = channel.categories.index(own) + self._starts[end - 1]
            parts.append(np.zeros(channel.size) if own is None else np.ravel(own))
        numbers = np.split(np.concatenate(parts, dtype=float), self._leaf_ends[:-1])
        return from_names(self._space, self._name, dict(zip(self._leaves, numbers, strict=True)))


def starts_of(leaf: Space[Any]) -> list[int]:
    """For each of its numbers, the id of the first category."""
    return [int(leaf.start)] if isinstance(leaf, spaces.Discrete) else [0] * int(np.prod(leaf.shape or ()))


def serve(env: Env) -> None:
    """Plays an episode for each match that the command asks for. Its reward is the score."""
    server = Server()
    if not server.wanted:
        raise Refusal("no command started this; give it to match, compare or tune as the game to play")
    schema = server.wanted_schema or schema_for(env)
    observations = Layout(env.observation_space, "observations", schema.sensors)
    actions = Layout(env.action_space, "actions", schema.actuators)
    agent = Agent(Policy(schema))
    while match := server.next_match(agent):
        observation, _ = env.reset(seed=match.seed)
        over = False
        while not over:
            action, _ = agent.act(observations.named(observation))
            observation, reward, terminated, truncated, _ = env.step(actions.value(action))
            agent.reward(float(reward))
            over = terminated or truncated
