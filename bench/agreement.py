"""The learner beside scikit-learn's network and forest, on other tools' demonstrations with no schema."""

import argparse
import functools
import math
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from common import DATA, import_package, print_table
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

type Array = NDArray[Any]
type Stretch = tuple[Array, Array]

FOLDS = 5
ENOUGH_HELD_OUT = 4000
FILES = [
    *sorted(set(DATA.glob("demonstrations/unity/*.demo")) - {DATA / "demonstrations/unity/testdcvis.demo"}),
    *sorted(DATA.glob("demonstrations/*/*.hdf5")),
]


def joined(values: dict[str, Any]) -> Any:
    """The peers take one array of each."""
    return np.hstack(list(values.values())) if len(values) > 1 else next(iter(values.values()))


def parted(row: Any, like: dict[str, Any]) -> dict[str, Any]:
    ends = np.cumsum([np.size(value) for value in like.values()])
    parts = np.split(np.ravel(row), ends[:-1])
    return {
        name: part if np.ndim(like[name]) else part.item() for name, part in zip(like, parts, strict=True)
    }


@functools.cache
def load(file: Path) -> tuple[Any, list[Stretch]]:
    """With too few episodes to hold some out, each is cut into stretches. A sample shows the layout."""
    recording = import_package().Recording.load(file)
    pieces = 1 if len(recording.episodes) >= FOLDS else math.ceil(2 * FOLDS / len(recording.episodes))
    stretches: list[Stretch] = []
    for episode in recording.episodes:
        seen = np.array([joined(situation) for situation in episode.situations])
        done = np.array([joined(action) for action in episode.actions])
        stretches += zip(np.array_split(seen, pieces), np.array_split(done, pieces), strict=True)
    first = recording.episodes[0]
    return (recording.schema, first.situations[0], first.actions[0]), stretches


def are_choices(actions: Array) -> bool:
    return bool((actions == actions.round()).all())


def same(first: Array, second: Array) -> Array:
    equal: Array = (first == second).reshape(len(first), -1).all(axis=1)
    return equal


def our_answers(layout: Any, taught: list[Stretch], held_out: list[Stretch]) -> Array:
    package = import_package()
    schema, situation, action = layout
    recording = package.Recording(schema)
    for seen, done in taught:
        recording.add_episode([parted(row, situation) for row in seen], [parted(row, action) for row in done])
    agent = package.Agent(package.Policy.learn(recording), likeliest=True)
    answers = []
    for seen, _ in held_out:
        answers += [joined(agent.act(parted(row, situation))[0]) for row in seen]
        agent.end_episode()
    return np.array(answers)


def peer_answers(taught: list[Stretch], held_out: list[Stretch]) -> list[Array]:
    warnings.simplefilter("ignore")
    seen, done = map(np.concatenate, zip(*taught, strict=True))
    discrete = are_choices(done)
    kinds, ids = np.unique(done, axis=0, return_inverse=True)
    network = (MLPClassifier if discrete else MLPRegressor)(
        hidden_layer_sizes=(128, 128), max_iter=500, early_stopping=len(seen) > 5000, random_state=0
    )
    forest = (RandomForestClassifier if discrete else RandomForestRegressor)(random_state=0)
    asked = np.concatenate([rows for rows, _ in held_out])
    return [
        kinds[model.fit(seen, ids).predict(asked)] if discrete else model.fit(seen, done).predict(asked)
        for model in (make_pipeline(StandardScaler(), network), forest)
    ]


def row_for(file: Path) -> list[str]:
    """Each fifth of the episodes is held out in turn, until enough steps have been."""
    layout, stretches = load(file)
    answers, truths, changes = [], [], []
    for fold in range(FOLDS):
        held_out = stretches[fold::FOLDS]
        taught = [stretch for at, stretch in enumerate(stretches) if at % FOLDS != fold]
        answers.append([our_answers(layout, taught, held_out), *peer_answers(taught, held_out)])
        truths += [done for _, done in held_out]
        changes += [~same(done, np.concatenate([done[:1], done[:-1]])) for _, done in held_out]
        if sum(map(len, truths)) >= ENOUGH_HELD_OUT:
            break
    truth = np.concatenate(truths)

    def score(answer: Array) -> str:
        if not are_choices(truth):
            misses = answer.reshape(truth.shape) - truth
            return f"{np.sqrt(np.mean(misses**2)):.3f} ({np.abs(misses).mean():.3f})"
        right = same(answer, truth)
        on_changes = right[np.concatenate(changes)]
        return f"{right.mean():.1%}" + (f" ({on_changes.mean():.1%})" if len(on_changes) else "")

    scores = [score(np.concatenate(parts)) for parts in zip(*answers, strict=True)]
    return [file.stem, str(stretches[0][0].shape[1]), f"{len(truth):,}", *scores]


def report(_options: argparse.Namespace) -> None:
    with ProcessPoolExecutor() as pool:
        print_table(["File", "Numbers", "Held out", "Ours", "Network", "Forest"], pool.map(row_for, FILES))
