"""Understudy as a contender, learned by the command, shipped, and played through an Agent."""

import resource
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Json, import_package, understudy

from suite.task import Player, Task


@dataclass
class Clone:
    policy: Any
    tick_seconds: float
    learning_seconds: float
    tolerances: dict[str, float]

    @classmethod
    def learn(cls, task: Task, share: float, seed: int, *options: str) -> "Clone":
        with tempfile.TemporaryDirectory() as name:
            taught, learned = Path(name) / "taught.h5", Path(name) / "learned.policy"
            task.record(taught, seed, share)
            began = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            report = understudy("learn", taught, "-o", learned, "--seed", seed, "--threads", 1, *options)
            seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - began
            tolerances = {name: part["tolerance"] for name, part in report["actuators"].items()}
            return cls(
                import_package().Policy.load(learned).shipped(), task.tick_seconds, seconds, tolerances
            )

    @property
    def size(self) -> int:
        return len(self.policy.to_bytes())

    def __call__(self, seed: int) -> Player:
        agent = import_package().Agent(self.policy, tick_seconds=self.tick_seconds, seed=seed)

        def act(seen: Json) -> Json:
            action: Json = agent.act(seen)[0]
            return action

        return act
