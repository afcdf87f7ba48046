"""Understudy's own games as environments."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from understudy import Actuator, Game, Refusal, Sensor, Tryout

type Observation = dict[str, Any]
type Floats = NDArray[np.float32]

MOST_ENTITIES = 16
LARGEST_READING = 1e6
LARGEST_VECTOR = 10.0


def shape_of(sensor: Sensor) -> tuple[int, ...]:
    if sensor.kind == "entities":
        return MOST_ENTITIES, sum(field.size for field in sensor.fields)
    return (sensor.size,)


def spaces_for(sensor: Sensor) -> dict[str, gymnasium.Space[Any]]:
    own: gymnasium.Space[Any] = spaces.Box(-LARGEST_READING, LARGEST_READING, shape_of(sensor))
    if sensor.kind in ("flag", "category"):
        own = spaces.Discrete(len(sensor.categories) or 2)
    if sensor.kind == "entities":
        return {sensor.name: own, f"{sensor.name}_count": spaces.Discrete(MOST_ENTITIES + 1)}
    if sensor.optional:
        return {sensor.name: own, f"{sensor.name}_present": spaces.Discrete(2)}
    return {sensor.name: own}


def observe(sensor: Sensor, value: Any) -> Observation:
    reading: Any = np.zeros(shape_of(sensor), np.float32)
    if sensor.kind == "entities":
        rows = np.nan_to_num(value[:MOST_ENTITIES])
        reading[: len(rows)] = rows
        return {sensor.name: reading, f"{sensor.name}_count": len(rows)}
    if sensor.kind in ("flag", "category"):
        reading = sensor.categories.index(value) if isinstance(value, str) else int(value or 0)
    elif value is not None:
        reading[:] = value
    present = {f"{sensor.name}_present": int(value is not None)} if sensor.optional else {}
    return {sensor.name: reading, **present}


class GameEnv(gymnasium.Env[Observation, Floats]):
    """One player among scripted ones, for one stretch of unbroken play.

    The reward is his side's goals less the other's, or its yards at the whistle. An action holds each actuator
    in turn, from -1 to 1. A point spans the field, and comes after a number that is above 0 to use it.
    """

    def __init__(
        self,
        game: str = "soccer",
        scripts: str | None = None,
        team: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            # Trainers that ask for pictures by default try again without them on a TypeError.
            raise TypeError("these games draw nothing here; leave render_mode as None")
        self.game = Game.named(game)
        self._scripts = scripts or self.game.teachers[0]
        self._team = len(self.game.sides) - 1 if team is None else team
        self._sensors, self._actuators = self.game.schema.sensors, self.game.schema.actuators
        self._tryout = Tryout(self.game, self._scripts, self._team, 0)
        self.observation_space = spaces.Dict(
            {name: space for sensor in self._sensors for name, space in spaces_for(sensor).items()}
        )
        self.action_space = spaces.Box(-1, 1, self.action_for({}).shape)

    @property
    def situation(self) -> dict[str, Any]:
        """The observation as a policy of this game takes it."""
        return self._tryout.situation

    def action_for(self, named: Mapping[str, Any]) -> Floats:
        """A policy's action as `step` takes it."""
        numbers: list[float] = []
        for actuator in self._actuators:
            value = named.get(actuator.name)
            numbers += [-1.0 if value is None else 1.0] if actuator.kind == "point" else []
            numbers += list(
                np.zeros(actuator.size) if value is None else np.ravel(value) / self._scale(actuator)
            )
        return np.clip(numbers, -1, 1).astype(np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._tryout = Tryout(self.game, self._scripts, self._team, int(self.np_random.integers(2**63)))
        return self._observation(), {}

    def step(self, action: Floats) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if np.shape(action) != self.action_space.shape:
            raise Refusal(f"an action has the shape {self.action_space.shape}, not {np.shape(action)}")
        numbers = iter(np.clip(action, -1, 1))
        named = {}
        for actuator in self._actuators:
            used = actuator.kind != "point" or next(numbers) > 0
            value = np.fromiter(numbers, float, actuator.size) * self._scale(actuator)
            named[actuator.name] = (
                bool(value[0] > 0) if actuator.kind == "button" else value if used else None
            )
        reward = self._tryout.step(named)
        return self._observation(), reward, self._tryout.over, False, {}

    def _scale(self, actuator: Actuator) -> NDArray[np.float64]:
        return np.array(self.game.field_size) / 2 if actuator.kind == "point" else np.array(LARGEST_VECTOR)

    def _observation(self) -> Observation:
        situation = self.situation
        return {
            name: reading
            for sensor in self._sensors
            for name, reading in observe(sensor, situation[sensor.name]).items()
        }
