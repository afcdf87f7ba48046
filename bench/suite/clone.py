"""Understudy as a contender, learned by the command and played through an Agent."""

import resource
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Json, import_package, understudy

from suite.task import Episode, Player, Task


@dataclass
class Clone:
    policy: Any
    tick_seconds: float
    learning_seconds: float

    @classmethod
    def learn(cls, task: Task, teaching: list[Episode], seed: int, *options: str) -> "Clone":
        us = import_package()
        recording = us.Recording(task.schema)
        for episode in teaching:
            recording.add_episode(*map(list, zip(*episode, strict=True)), task.tick_seconds)
        with tempfile.TemporaryDirectory() as name:
            taught, learned = Path(name) / "taught.h5", Path(name) / "learned.policy"
            recording.save(taught)
            began = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            understudy("learn", taught, "-o", learned, "--seed", seed, "--threads", 1, *options)
            seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - began
            return cls(us.Policy.load(learned), task.tick_seconds, seconds)

    def __call__(self, seed: int) -> Player:
        agent = import_package().Agent(self.policy, tick_seconds=self.tick_seconds, seed=seed)

        def act(seen: Json) -> Json:
            action: Json = agent.act(seen)[0]
            return action

        return act
