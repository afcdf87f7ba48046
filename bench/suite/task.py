"""A task in a game from elsewhere, which `understudy compare` drives."""

import csv
import gzip
import itertools
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import DATA, Json, import_package

type Episode = list[tuple[Json, Json]]
"""Each situation, with the action taken in it."""


@dataclass
class Task:
    title: str
    game: Json
    """The keys of an experiment's task that name it."""
    record: Callable[[Path], None]
    """Writes the teaching."""
    matches: int
    has_keys: bool = False
    teachers_score: float | None = None
    """None where the teacher is a script, which plays for itself."""
    measure: str = "score"
    lower_is_better: bool = False
    has_baselines: bool = True
    """Without being asked for."""


def served(module: str, *arguments: object) -> Json:
    return {"program": [sys.executable, "-m", module, *map(str, arguments)]}


def recorder(
    schema: Any, teaching: list[Episode], tick_seconds: float, relative_to: dict[str, str] | None = None
) -> Callable[[Path], None]:
    """`relative_to` tells baselines the sensor that an actuator is best measured from."""

    def record(file: Path) -> None:
        recording = import_package().Recording(schema, {"relative_to": json.dumps(relative_to or {})})
        for episode in teaching:
            recording.add_episode(*map(list, zip(*episode, strict=True)), tick_seconds)
        recording.save(file)

    return record


def episodes_in(table: str) -> Iterator[list[dict[str, str]]]:
    with gzip.open(DATA / "people" / table, "rt") as file:
        for _, rows in itertools.groupby(csv.DictReader(file), lambda row: row["episode"]):
            yield list(rows)
