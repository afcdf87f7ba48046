"""What the suite needs of a task."""

import csv
import gzip
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from common import DATA, Json

type Episode = list[tuple[Json, Json]]
"""Each situation, with the action taken in it."""

type Player = Callable[[Json], Json]
type Players = Callable[[int], Player]
"""Makes a player for one episode, from a seed."""


@dataclass
class Played:
    scores: list[float] = field(default_factory=list)
    episodes: list[list[Json]] = field(default_factory=list)
    """The actions of each player in each."""
    pace: float | None = None
    """In a race, the distance covered as a share of the teacher's."""


@dataclass
class Task:
    name: str
    tick_seconds: float
    schema: Any
    teaching: list[Episode]
    teachers_score: float
    play: Callable[[Players, int, int], Played]
    """Plays so many episodes, from a first seed."""
    episodes: int
    keys: dict[str, object] = field(default_factory=dict)
    """The discrete actuators, with what each is at rest."""
    relative_to: dict[str, str] = field(default_factory=dict)
    """For baselines: the sensor that an actuator is best measured from."""
    lower_is_better: bool = False


def episodes_in(table: str) -> Iterator[list[dict[str, str]]]:
    with gzip.open(DATA / "people" / table, "rt") as file:
        for _, rows in itertools.groupby(csv.DictReader(file), lambda row: row["episode"]):
            yield list(rows)
