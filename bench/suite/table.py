"""What the suite prints of each player."""

import statistics
from dataclasses import dataclass

HEADER = [
    "Player",
    "Score",
    "Worst seed",
    "Pace",
    "Changes a second",
    "Median hold, s",
    "Idle",
    "Calibration error",
    "MB",
    "Learning, s",
]


@dataclass
class Row:
    name: str
    scores: list[float]
    """For each learning seed."""
    key_use: list[float | None]
    """Changes a second, the median hold and the idle share."""
    calibration: float | None = None
    size: float | None = None
    learning_seconds: float | None = None
    pace: float | None = None
    """In a race, the distance covered as a share of the teacher's."""

    def cells(self, lower_is_better: bool = False) -> list[str]:
        worst = (max if lower_is_better else min)(self.scores) if len(self.scores) > 1 else None
        values = [statistics.fmean(self.scores), worst, self.pace, *self.key_use, self.calibration]
        values += [self.size and self.size / 1e6, self.learning_seconds]
        forms = [".3g", ".3g", ".0%", ".1f", ".2f", ".0%", ".2f", ".2f", ".1f"]
        return [
            self.name,
            *(
                "" if value is None else format(value, form)
                for value, form in zip(values, forms, strict=True)
            ),
        ]
