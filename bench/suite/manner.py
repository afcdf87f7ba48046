"""How a player uses his keys."""

import itertools
import statistics
from dataclasses import dataclass

from common import Json

from suite.task import Task


@dataclass
class Manner:
    changes_a_second: float
    median_hold_seconds: float
    idle_share: float

    @classmethod
    def of(cls, task: Task, episodes: list[list[Json]]) -> "Manner":
        steps = sum(map(len, episodes))
        runs = [
            (value == rest, len(list(run)))
            for actions in episodes
            for key, rest in task.keys.items()
            for value, run in itertools.groupby(action[key] for action in actions)
        ]
        changes = len(runs) - len(episodes) * len(task.keys)
        holds = [length for resting, length in runs if not resting]
        idle = sum(
            all(done[key] == rest for key, rest in task.keys.items())
            for actions in episodes
            for done in actions
        )
        return cls(
            changes / steps / task.tick_seconds,
            statistics.median(holds or [0]) * task.tick_seconds,
            idle / steps,
        )

    def cells(self) -> list[str]:
        return [f"{self.changes_a_second:.1f}", f"{self.median_hold_seconds:.2f}", f"{self.idle_share:.0%}"]
