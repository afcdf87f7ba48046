"""Any Gymnasium space as named sensors or actuators."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from understudy import Actuator, Refusal, Sensor

type Leaf = spaces.Discrete[Any] | spaces.Box


def parts(space: Space[Any], name: str) -> dict[Any, tuple[str, Space[Any]]] | None:
    """Each part's name and space, by the key or index that finds its value. None if it has no parts."""
    if isinstance(space, spaces.Dict):
        return {key: (f"{name}.{key}", part) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return {at: (f"{name}.{at}", part) for at, part in enumerate(space)}
    if isinstance(space, spaces.MultiDiscrete | spaces.MultiBinary):
        counts = getattr(space, "nvec", np.full(space.shape, 2))
        starts = getattr(space, "start", np.zeros(space.shape, int))
        return {
            at: (".".join([name, *map(str, at)]), spaces.Discrete(int(counts[at]), start=int(starts[at])))
            for at in np.ndindex(space.shape)
        }
    return None


def leaves(space: Space[Any], name: str) -> Iterator[tuple[str, Leaf]]:
    if (inner := parts(space, name)) is not None:
        for part_name, part in inner.values():
            yield from leaves(part, part_name)
    elif isinstance(space, spaces.Discrete | spaces.Box):
        yield name, space
    else:
        raise Refusal(
            f"{name} is a {type(space).__name__} space, which has no fixed size; wrap it in one that has"
        )


def ids(space: spaces.Discrete[Any]) -> list[int]:
    return list(range(int(space.start), int(space.start) + int(space.n)))


def sensors_for(space: Space[Any]) -> list[Sensor]:
    return [
        Sensor.category(name, ids(leaf))
        if isinstance(leaf, spaces.Discrete)
        else Sensor.array(name, leaf.low.size)
        for name, leaf in leaves(space, "observations")
    ]


def actuators_for(space: Space[Any]) -> list[Actuator]:
    return [
        Actuator.category(name, ids(leaf))
        if isinstance(leaf, spaces.Discrete)
        else Actuator.vector(name, leaf.low.size)
        for name, leaf in leaves(space, "actions")
    ]


def by_name(space: Space[Any], name: str, value: Any, unsplit: Container[str] = ()) -> dict[str, Any]:
    """Other tools' recordings keep a space of many choices `unsplit`, as one array."""
    if isinstance(space, spaces.Discrete):
        return {name: int(np.asarray(value).item())}
    if name in unsplit or (inner := parts(space, name)) is None:
        return {name: value}
    whole = value if isinstance(space, spaces.Dict | spaces.Tuple) else np.reshape(value, space.shape or ())
    return {
        leaf: leaf_value
        for key, (part_name, part) in inner.items()
        for leaf, leaf_value in by_name(part, part_name, whole[key], unsplit).items()
    }


def from_names(space: Space[Any], name: str, values: Mapping[str, Any]) -> Any:
    """The inverse of `by_name`, kept within the space's bounds."""
    if isinstance(space, spaces.Box):
        value = np.clip(np.reshape(values[name], space.shape), space.low, space.high)
        return (value if np.issubdtype(space.dtype, np.floating) else value.round()).astype(space.dtype)
    if isinstance(space, spaces.Discrete):
        first = int(space.start)
        return int(np.clip(np.round(values[name]).item(), first, first + int(space.n) - 1))
    if (inner := parts(space, name)) is None:
        return values[name]
    if name in values:
        values = dict(zip((part for part, _ in inner.values()), np.ravel(values[name]), strict=True))
    found = {key: from_names(part, part_name, values) for key, (part_name, part) in inner.items()}
    if isinstance(space, spaces.Dict):
        return found
    if isinstance(space, spaces.Tuple):
        return tuple(found.values())
    return np.array(list(found.values()), space.dtype).reshape(space.shape or ())
