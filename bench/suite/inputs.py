"""What a baseline sees: all that the clone does, as rows of numbers."""

import tomllib
from typing import Any

import numpy as np
from common import Json, import_package

from suite.methods import Floats
from suite.task import Episode

MOST_SLOTS = 16


class Surroundings:
    """The places and lists of a schema. The clone reads every entity, so a baseline gets more than the nearest few."""

    def __init__(self, schema: Any, teaching: list[Episode]) -> None:
        self.spec = tomllib.loads(repr(schema))
        self.origin = self.spec.get("origin")
        sensors = self.spec["sensors"]
        lists = [sensor for sensor in sensors if sensor["kind"] == "entities"]
        self.anchors = [
            each["name"] for each in sensors if each.get("anchor") and each["name"] != self.origin
        ]
        self.placed = [each["name"] for each in lists if each["fields"][0].get("anchor")]
        self.widths = {each["name"]: sum(field.get("size", 1) for field in each["fields"]) for each in lists}
        self.slots = {
            name: min(MOST_SLOTS, max(len(seen[name]) for episode in teaching for seen, _ in episode))
            for name in self.widths
        }

    def own_place(self, seen: Json) -> Floats:
        return np.array(seen[self.origin] if self.origin else (0, 0), np.float32)

    def entities(self, seen: Json, name: str) -> Floats:
        """Nearest first, each with its distance, the way to it and its other fields."""
        rows = np.array(seen[name], np.float32).reshape(-1, self.widths[name])
        if name in self.placed:
            rows[:, :2] -= self.own_place(seen)
        distances = np.hypot(rows[:, 0], rows[:, 1])
        return np.column_stack([distances, rows])[distances.argsort()]

    def lists(self, seen: Json) -> list[Floats]:
        tables: list[Floats] = []
        for name, slots in self.slots.items():
            rows = self.entities(seen, name)[:slots].ravel()
            tables += [rows, np.zeros(slots * (self.widths[name] + 1) - len(rows), np.float32)]
        return tables

    def places(self, seen: Json) -> Floats:
        """A row for each place that he might aim at, his own first: its distance, the way to it, its other fields,
        its rank in its list, and a flag for its sensor."""
        own = self.own_place(seen)
        ways = np.array([own, *(seen[name] for name in self.anchors)]) - own
        groups = [
            np.column_stack([np.hypot(*ways.T), ways]),
            *(self.entities(seen, name) for name in self.placed),
        ]
        width = max(group.shape[1] for group in groups)
        table = np.zeros((sum(map(len, groups)), width + 1 + len(ways) + len(self.placed)), np.float32)
        table[: len(ways), :3] = groups[0]
        table[: len(ways), width + 1 : width + 1 + len(ways)] = np.eye(len(ways))
        first = len(ways)
        for flag, group in enumerate(groups[1:], width + 1 + len(ways)):
            rows = table[first : first + len(group)]
            rows[:, : group.shape[1]], rows[:, width], rows[:, flag] = group, np.arange(len(group)), 1
            first += len(group)
        return table


class Inputs:
    """One episode's: the lists and the clone's features of the present, then its recollections and each key's hold."""

    def __init__(self, policy: Any, surroundings: Surroundings, keys: dict[str, list[Any]]) -> None:
        self.perceive = import_package().Perceiver(policy)
        self.surroundings, self.keys = surroundings, keys
        self.last: Json | None = None
        self.held = dict.fromkeys(keys, 0)

    @property
    def present_count(self) -> int:
        widths = self.surroundings.widths
        in_lists = sum(slots * (widths[name] + 1) for name, slots in self.surroundings.slots.items())
        return int(in_lists + self.perceive.present_count)

    def of(self, seen: Json) -> Floats:
        last = self.last or {}
        flags = [last.get(key) == value for key, values in self.keys.items() for value in values]
        holds = np.log1p(list(self.held.values()))
        parts = [*self.surroundings.lists(seen), self.perceive(seen, self.last), flags, holds]
        return np.concatenate(parts, dtype=np.float32)

    def did(self, action: Json) -> None:
        for key in self.held:
            self.held[key] = self.held[key] + 1 if self.last and self.last[key] == action[key] else 1
        self.last = action
