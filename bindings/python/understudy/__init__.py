"""Records what an expert does in a game, and learns a policy from it in seconds."""

from understudy._native import (
    Actuator,
    Agent,
    Episode,
    Game,
    Journal,
    Mirror,
    Policy,
    Recorder,
    Recording,
    Refusal,
    Schema,
    Sensor,
    Series,
    Tryout,
    match,
    record,
)

__all__ = [
    "Actuator",
    "Agent",
    "Episode",
    "Game",
    "Journal",
    "Mirror",
    "Policy",
    "Recorder",
    "Recording",
    "Refusal",
    "Schema",
    "Sensor",
    "Series",
    "Tryout",
    "match",
    "record",
]
