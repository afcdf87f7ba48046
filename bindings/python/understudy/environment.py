"""What a game gives `Policy.tune`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol


@dataclass
class Step:
    """The situation of the agent whose turn it is, and what his side has earned since the last step."""

    situation: dict[str, Any]
    rewards: Mapping[str, float] | Sequence[float] | float = field(default_factory=dict)
    """By name, or one for each of the environment's in order."""
    terminated: bool = False
    truncated: bool = False
    agent: int = 0


class Environment(Protocol):
    rewards: list[str]
    """The names that goals may weight. The first is the goal if none is given."""

    def reset(self, seed: int) -> Step: ...

    def step(self, action: dict[str, Any]) -> Step: ...
