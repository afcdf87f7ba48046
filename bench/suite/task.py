"""What the suite needs of a task."""

import csv
import gzip
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from common import DATA, Json, import_package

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
    calibration: float | None = None
    """A clone's calibration error, where the teacher can shadow it."""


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
    has_baselines: bool = True
    """Without being asked for."""
    baseline_episodes: int | None = None
    """Where a baseline is too slow to play as many as the clones."""

    def examples(self, share: float) -> list[Episode]:
        """The first episodes, or where they are few, the start of each."""
        if len(self.teaching) >= 20 / share:
            return self.teaching[: round(share * len(self.teaching))]
        return [episode[: round(share * len(episode))] for episode in self.teaching]

    def record(self, file: Path, _seed: int, share: float) -> None:
        """Writes what a clone learns from."""
        recording = import_package().Recording(self.schema)
        for episode in self.examples(share):
            recording.add_episode(*map(list, zip(*episode, strict=True)), self.tick_seconds)
        recording.save(file)

    def teachers_play(self) -> Played:
        return Played([self.teachers_score], [[done for _, done in episode] for episode in self.teaching])


def episodes_in(table: str) -> Iterator[list[dict[str, str]]]:
    with gzip.open(DATA / "people" / table, "rt") as file:
        for _, rows in itertools.groupby(csv.DictReader(file), lambda row: row["episode"]):
            yield list(rows)
