"""Other learners as contenders, with a model or three for each actuator."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from common import Json

from suite.clone import Clone
from suite.inputs import Inputs, Surroundings
from suite.methods import Floats, Method, classifier, lightgbm, network
from suite.task import Episode, Player, Task

type Pick = Callable[[Floats], int]
"""Takes one of several choices, given their chances."""

PLACES_PASSED_OVER = 3
"""How many of them each example of a point teaches."""


class Key:
    def __init__(self, method: Method, rows: Floats, values: list[Any]) -> None:
        self.values, self.model = classifier(method, rows, values)
        self.size = self.model.size

    def __call__(self, rows: Floats, _seen: list[Json], pick: Pick) -> list[Any]:
        return [self.values[pick(chances)] for chances in self.model.predict(rows)]


class Amount:
    """Measured from a sensor, if one is named."""

    def __init__(
        self, method: Method, rows: Floats, seen: list[Json], values: list[Any], sensor: str | None
    ) -> None:
        self.sensor = sensor
        self.model = method(rows, np.reshape(values, (len(rows), -1)) - self.origins(seen), False)
        self.size = self.model.size

    def origins(self, seen: list[Json]) -> Floats:
        return np.reshape([each[self.sensor] if self.sensor else 0.0 for each in seen], (len(seen), -1))

    def __call__(self, rows: Floats, seen: list[Json], _pick: Pick) -> list[Any]:
        return [np.squeeze(each).tolist() for each in self.model.predict(rows) + self.origins(seen)]


class Point:
    """Whether to aim, at which place, and how far off it. One regression would aim between two team-mates."""

    def __init__(
        self,
        method: Method,
        rows: Floats,
        seen: list[Json],
        aims: list[Any],
        around: Surroundings,
        tolerance: float,
    ) -> None:
        self.around = around
        self.used = Key(method, rows, [aim is not None for aim in aims])
        self.size = self.used.size
        dice = np.random.default_rng(1)
        taken, passed_over, offsets = [], [], []
        for row, situation, aim in zip(rows, seen, aims, strict=True):
            if aim is None:
                continue
            places = around.places(situation)
            misses = aim - around.own_place(situation) - places[:, 1:3]
            gaps = np.hypot(*misses.T)
            chosen = gaps.argmin() if gaps.min() <= tolerance else 0
            others = [other for other in dice.permutation(len(places)) if other != chosen]
            taken.append(np.append(row, places[chosen]))
            passed_over += [np.append(row, places[other]) for other in others[:PLACES_PASSED_OVER]]
            offsets.append(misses[chosen])
        if taken:
            self.place = method(
                np.array(taken + passed_over), np.repeat([1, 0], [len(taken), len(passed_over)]), True
            )
            self.offset = method(np.array(taken), np.array(offsets), False)
            self.size += self.place.size + self.offset.size

    def aim(self, row: Floats, seen: Json, pick: Pick) -> Any:
        places = self.around.places(seen)
        pairs = np.hstack([np.tile(row, (len(places), 1)), places])
        chances = self.place.predict(pairs) + 1e-9
        odds = chances[:, 1] / chances[:, 0]
        chosen = pick(odds / odds.sum())
        offset = self.offset.predict(pairs[chosen : chosen + 1])[0]
        return (self.around.own_place(seen) + places[chosen, 1:3] + offset).tolist()

    def __call__(self, rows: Floats, seen: list[Json], pick: Pick) -> list[Any]:
        cases = zip(rows, seen, self.used(rows, seen, pick), strict=True)
        return [self.aim(row, situation, pick) if used else None for row, situation, used in cases]


class Examples:
    """The teaching, as every baseline gets it."""

    def __init__(self, task: Task, teaching: list[Episode], clone: Clone) -> None:
        self.task, self.policy = task, clone.policy
        self.around = Surroundings(self.policy.schema, teaching)
        self.actuators: list[Json] = self.around.spec["actuators"]
        self.steps = [step for episode in teaching for step in episode]
        self.keys = {key: sorted({done[key] for _, done in self.steps}) for key in task.keys}
        rows = []
        for episode in teaching:
            inputs = self.inputs()
            for seen, done in episode:
                rows.append(inputs.of(seen))
                inputs.did(done)
        self.rows = np.array(rows)

    def inputs(self) -> Inputs:
        return Inputs(self.policy, self.around, self.keys)

    def learn(self, actuator: Json, method: Method, width: int) -> Key | Amount | Point:
        name = actuator["name"]
        kept = [at for at, (seen, _) in enumerate(self.steps) if available(actuator, seen)]
        rows = self.rows[kept, :width]
        seen, values = [self.steps[at][0] for at in kept], [self.steps[at][1][name] for at in kept]
        if name in self.keys:
            return Key(method, rows, values)
        if actuator["kind"] == "point" and name not in self.task.relative_to:
            return Point(method, rows, seen, values, self.around, actuator["tolerance"])
        return Amount(method, rows, seen, values, self.task.relative_to.get(name))


def available(actuator: Json, seen: Json) -> bool:
    return "available_when" not in actuator or bool(seen[actuator["available_when"]])


@dataclass
class Baseline:
    examples: Examples
    skills: list[Key | Amount | Point]
    width: int
    """How many of the inputs it takes."""
    drawn: bool
    learning_seconds: float

    @property
    def size(self) -> int:
        return sum(skill.size for skill in self.skills)

    def pick(self, seed: int) -> Pick:
        dice = np.random.default_rng(seed)
        if self.drawn:
            return lambda chances: int(np.searchsorted(chances.cumsum()[:-1], dice.random()))
        return lambda chances: int(chances.argmax())

    def act(self, players: list[Inputs], seen: list[Json], pick: Pick) -> list[Json]:
        rows = np.array([inputs.of(each)[: self.width] for inputs, each in zip(players, seen, strict=True)])
        actions: list[Json] = [{} for _ in seen]
        for actuator, skill in zip(self.examples.actuators, self.skills, strict=True):
            name = actuator["name"]
            able = [at for at, each in enumerate(seen) if available(actuator, each)]
            values = (
                dict(zip(able, skill(rows[able], [seen[at] for at in able], pick), strict=True))
                if able
                else {}
            )
            for at, action in enumerate(actions):
                action[name] = values.get(at, self.examples.task.keys.get(name))
        for inputs, action in zip(players, actions, strict=True):
            inputs.did(action)
        return actions

    def __call__(self, seed: int) -> Player:
        inputs, pick = self.examples.inputs(), self.pick(seed)
        return lambda seen: self.act([inputs], [seen], pick)[0]

    def follow(self, episodes: list[list[Json]], seed: int) -> list[list[Json]]:
        """Its actions in open loop. A call costs far more than a row, so the episodes go side by side."""
        players, pick = [self.examples.inputs() for _ in episodes], self.pick(seed)
        done: list[list[Json]] = [[] for _ in episodes]
        for step in range(max(map(len, episodes))):
            going = [at for at, episode in enumerate(episodes) if step < len(episode)]
            actions = self.act([players[at] for at in going], [episodes[at][step] for at in going], pick)
            for at, action in zip(going, actions, strict=True):
                done[at].append(action)
        return done


def baselines(task: Task, teaching: list[Episode], clone: Clone) -> Iterator[tuple[str, Baseline]]:
    examples = Examples(task, teaching, clone)
    # Where the clone keeps no past, there is only one set of inputs.
    widths = {examples.rows.shape[1]: True, examples.inputs().present_count: False}
    for name, method in {"LightGBM": lightgbm, "Network": network}.items():
        for width, past in sorted(widths.items()):
            began = time.process_time()
            skills = [examples.learn(actuator, method, width) for actuator in examples.actuators]
            seconds = time.process_time() - began
            for drawn in (False,) if all(isinstance(skill, Amount) for skill in skills) else (False, True):
                baseline = Baseline(examples, skills, width, drawn, seconds)
                yield name + ", with the past" * past + ", drawn" * drawn, baseline
