"""The baselines' two ways of learning: LightGBM at its defaults, and a plain network."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier, MLPRegressor

type Floats = NDArray[np.floating[Any]]

NETWORK_ROWS = 600_000
"""That it is shown, over all its passes."""


@dataclass
class Model:
    predict: Callable[[Floats], Floats]
    """For each row of inputs, the chance of each class, or the amounts."""
    size: int
    """In bytes."""


type Method = Callable[[Floats, Any, bool], Model]
"""Takes inputs, targets, and whether those are classes."""


def lightgbm(inputs: Floats, targets: Any, classes: bool) -> Model:
    from lightgbm import LGBMClassifier, LGBMRegressor  # Only the suite's environment has it.

    learner = LGBMClassifier if classes else LGBMRegressor
    columns = [targets] if classes else list(targets.T)
    boosters = [learner(verbose=-1, n_jobs=1).fit(inputs, column).booster_ for column in columns]

    def predict(rows: Floats) -> Floats:
        answer = np.column_stack([each.predict(rows, num_threads=1) for each in boosters])
        return np.hstack([1 - answer, answer]) if classes and answer.shape[1] == 1 else answer

    return Model(predict, sum(len(each.model_to_string()) for each in boosters))


def network(inputs: Floats, targets: Any, classes: bool) -> Model:
    centre, spread = inputs.mean(0, float), inputs.std(0, float)
    centre, spread = centre.astype(np.float32), np.where(spread > 1e-6, spread, 1).astype(np.float32)
    middle, size = (0, 1) if classes else (targets.mean(0), targets.std(0) + 1e-9)
    learner = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(64, 64), max_iter=min(200, 5 + NETWORK_ROWS // len(inputs)), random_state=1
    )
    wanted = targets if classes else np.squeeze((targets - middle) / size).astype(np.float32)
    with warnings.catch_warnings(action="ignore"):
        learner.fit((inputs - centre) / spread, wanted)

    def predict(rows: Floats) -> Floats:
        units = (rows - centre) / spread
        for weights, biases in zip(learner.coefs_[:-1], learner.intercepts_, strict=False):
            units = np.maximum(units @ weights + biases, 0)
        scores = (units @ learner.coefs_[-1] + learner.intercepts_[-1]).astype(float)
        if not classes:
            return np.asarray(scores * size + middle)
        if scores.shape[1] == 1:
            scores = np.hstack([0 * scores, scores])
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return np.asarray(odds / odds.sum(1, keepdims=True))

    return Model(predict, sum(each.nbytes for each in learner.coefs_ + learner.intercepts_))


def classifier(method: Method, inputs: Floats, values: list[Any]) -> tuple[list[Any], Model]:
    """The values that occur, and a model of their chances."""
    classes = sorted(set(values))
    if len(classes) == 1:
        return classes, Model(lambda rows: np.ones((len(rows), 1)), 0)
    return classes, method(inputs, np.array([classes.index(value) for value in values]), True)
