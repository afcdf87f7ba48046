"""LightGBM at its defaults and a plain network, on the features that a clone learned from."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from common import Json, import_package
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier, MLPRegressor

from suite.clone import Clone
from suite.task import Player, Players, Task

type Floats = NDArray[np.float64]
type Model = Callable[[Floats], Floats]

NETWORK_ROWS = 600_000
"""That it is shown, over all its passes."""


def lightgbm(inputs: Floats, targets: Any, classes: bool) -> Model:
    from lightgbm import LGBMClassifier, LGBMRegressor  # Only the suite's environment has it.

    learner = LGBMClassifier if classes else LGBMRegressor
    columns = [targets] if classes else list(targets.T)
    boosters = [learner(verbose=-1, n_jobs=1).fit(inputs, column).booster_ for column in columns]

    def predict(row: Floats) -> Floats:
        answer = np.concatenate([np.ravel(each.predict(row[None], num_threads=1)) for each in boosters])
        return np.array([1 - answer[0], answer[0]]) if classes and len(answer) == 1 else answer

    return predict


def network(inputs: Floats, targets: Any, classes: bool) -> Model:
    centre, spread = inputs.mean(0), np.where(inputs.std(0) > 1e-6, inputs.std(0), 1)
    middle, size = (0, 1) if classes else (targets.mean(0), targets.std(0) + 1e-9)
    learner = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(64, 64), max_iter=min(200, 5 + NETWORK_ROWS // len(inputs)), random_state=1
    )
    with warnings.catch_warnings(action="ignore"):
        learner.fit((inputs - centre) / spread, targets if classes else np.squeeze((targets - middle) / size))

    def predict(row: Floats) -> Floats:
        units = (row - centre) / spread
        for weights, biases in zip(learner.coefs_[:-1], learner.intercepts_, strict=False):
            units = np.maximum(units @ weights + biases, 0)
        scores: Floats = units @ learner.coefs_[-1] + learner.intercepts_[-1]
        if not classes:
            return np.asarray(scores * size + middle)
        odds: Floats = np.exp(np.append(0, scores) if len(scores) == 1 else scores - scores.max())
        return np.asarray(odds / odds.sum())

    return predict


class Inputs:
    """One episode's: the clone's features of the present, and with `past` its recollections and each key's hold."""

    def __init__(self, clone: Clone, values: dict[str, list[Any]], past: bool) -> None:
        self.perceive = import_package().Perceiver(clone.policy)
        self.values, self.past = values, past
        self.last: Json | None = None
        self.held = dict.fromkeys(values, 0)

    def of(self, seen: Json) -> Floats:
        row = self.perceive(seen, self.last).astype(float)
        if not self.past:
            return np.asarray(row[: self.perceive.present_count])
        last = self.last or {}
        flags = [last.get(key) == value for key, values in self.values.items() for value in values]
        return np.concatenate([row, flags, np.log1p(list(self.held.values()))])

    def did(self, action: Json) -> None:
        for key in self.held:
            self.held[key] = self.held[key] + 1 if self.last and self.last[key] == action[key] else 1
        self.last = action


@dataclass
class Baseline:
    task: Task
    clone: Clone
    past: bool
    values: dict[str, list[Any]]
    models: dict[str, Model]

    @classmethod
    def learn(
        cls, task: Task, clone: Clone, method: Callable[[Floats, Any, bool], Model], past: bool
    ) -> "Baseline":
        steps = [step for episode in task.teaching for step in episode]
        own = cls(task, clone, past, {key: sorted({done[key] for _, done in steps}) for key in task.keys}, {})
        rows = []
        for episode in task.teaching:
            inputs = Inputs(clone, own.values, past)
            for seen, done in episode:
                rows.append(inputs.of(seen))
                inputs.did(done)
        for name in steps[0][1]:
            if name in task.keys:
                targets = np.array([own.values[name].index(done[name]) for _, done in steps])
            else:
                targets = np.array([done[name] - own.origin(name, seen) for seen, done in steps])
            own.models[name] = method(np.array(rows), targets, name in task.keys)
        return own

    def origin(self, actuator: str, seen: Json) -> Floats:
        sensor = self.task.relative_to.get(actuator)
        return np.atleast_1d(np.array(seen[sensor] if sensor else 0, float))

    def player(self, seed: int, drawn: bool) -> Player:
        inputs, dice = Inputs(self.clone, self.values, self.past), np.random.default_rng(seed)

        def act(seen: Json) -> Json:
            row = inputs.of(seen)
            action: Json = {}
            for name, model in self.models.items():
                answer = model(row)
                if name in self.values:
                    action[name] = self.values[name][
                        dice.choice(len(answer), p=answer) if drawn else answer.argmax()
                    ]
                else:
                    action[name] = np.squeeze(answer + self.origin(name, seen)).tolist()
            inputs.did(action)
            return action

        return act

    def players(self, drawn: bool) -> Players:
        return lambda seed: self.player(seed, drawn)


def baselines(task: Task, clone: Clone) -> Iterator[tuple[str, Players]]:
    for name, method in {"LightGBM": lightgbm, "Network": network}.items():
        for past in (False, True):
            learned = Baseline.learn(task, clone, method, past)
            for drawn in (False, True) if task.keys else (False,):
                yield name + ", with the past" * past + ", drawn" * drawn, learned.players(drawn)
