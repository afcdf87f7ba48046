"""Other learners as contenders, with a model or three for each actuator."""

import argparse
import itertools
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from common import Json, import_package

from suite.inputs import Inputs, Surroundings
from suite.methods import Floats, Method, classifier, lightgbm, network
from suite.task import Episode

type Player = Callable[[Json], Json]
type Pick = Callable[[Floats], int]
"""Takes one of several choices, given their chances."""

PLACES_PASSED_OVER = 3
"""How many of them each example of a point teaches."""


class Key:
    def __init__(self, method: Method, rows: Floats, values: list[Any]) -> None:
        self.values, self.model = classifier(method, rows, values)
        self.size = self.model.size

    def __call__(self, row: Floats, _seen: Json, pick: Pick) -> Any:
        return self.values[pick(self.model.predict(row[None])[0])]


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

    def __call__(self, row: Floats, seen: Json, _pick: Pick) -> Any:
        return np.squeeze(self.model.predict(row[None]) + self.origins([seen])).tolist()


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

    def __call__(self, row: Floats, seen: Json, pick: Pick) -> Any:
        return self.aim(row, seen, pick) if self.used(row, seen, pick) else None


class Examples:
    """The teaching, as every baseline gets it. `policy` is a clone of it, whose features they share, and `rests`
    has the discrete actuators, with what each is at rest."""

    def __init__(
        self, teaching: list[Episode], policy: Any, rests: Json, relative_to: dict[str, str]
    ) -> None:
        self.policy, self.rests, self.relative_to = policy, rests, relative_to
        self.around = Surroundings(self.policy.schema, teaching)
        self.actuators: list[Json] = self.around.spec["actuators"]
        self.steps = [step for episode in teaching for step in episode]
        self.keys = {key: sorted({done[key] for _, done in self.steps}) for key in rests}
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
        if actuator["kind"] == "point" and name not in self.relative_to:
            return Point(method, rows, seen, values, self.around, actuator["tolerance"])
        return Amount(method, rows, seen, values, self.relative_to.get(name))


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

    def new_agent(self, seed: int) -> Player:
        inputs, pick = self.examples.inputs(), self.pick(seed)

        def act(seen: Json) -> Json:
            seen |= {
                name: np.reshape(seen[name], (-1, width))
                for name, width in self.examples.around.widths.items()
            }
            row = inputs.of(seen)[: self.width]
            action = {
                each["name"]: skill(row, seen, pick)
                if available(each, seen)
                else self.examples.rests.get(each["name"])
                for each, skill in zip(self.examples.actuators, self.skills, strict=True)
            }
            inputs.did(action)
            return action

        return act


METHODS = {"LightGBM": lightgbm, "Network": network}


def with_baselines(usually: bool, options: argparse.Namespace) -> bool:
    usual = usually and not (options.quick or options.without or options.share < 1)
    return bool(usual if options.baselines is None else options.baselines)


def title(method: str, past: bool, drawn: bool) -> str:
    return method + ", with the past" * past + ", drawn" * drawn


def learned(examples: Examples, method: str, past: bool, drawn: bool) -> Baseline:
    width = examples.rows.shape[1] if past else examples.inputs().present_count
    began = time.process_time()
    skills = [examples.learn(actuator, METHODS[method], width) for actuator in examples.actuators]
    return Baseline(examples, skills, width, drawn, time.process_time() - began)


def baselines(examples: Examples) -> Iterator[tuple[str, Baseline]]:
    # Where the clone keeps no past, there is only one set of inputs.
    pasts = sorted({False, examples.rows.shape[1] > examples.inputs().present_count})
    for method, past in itertools.product(METHODS, pasts):
        baseline = learned(examples, method, past, False)
        yield title(method, past, False), baseline
        yield title(method, past, True), replace(baseline, drawn=True)


def contender(method: str, past: bool, drawn: bool, file: str, seed: int) -> Baseline:
    """With its first three arguments given, this is an experiment's `python` contender."""
    us = import_package()
    recording = us.Recording.load(file)
    teaching = [list(zip(each.situations, each.actions, strict=True)) for each in recording.episodes]
    keys = [each for each in recording.schema.actuators if each.kind in ("button", "category")]
    rests = {each.name: each.categories[0] if each.categories else False for each in keys}
    clone = us.Policy.learn(recording, seed=seed)
    relative_to = json.loads(recording.labels.get("relative_to", "{}"))
    return learned(Examples(teaching, clone, rests, relative_to), method, past, drawn)
