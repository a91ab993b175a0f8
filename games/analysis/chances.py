"""From a score to a chance of winning. `manage.py train calibrate` writes the file."""

import json
import math
from functools import cache
from pathlib import Path

CALIBRATION = Path(__file__).with_name("calibration.json")


def win_chance(score: float, scale: float | None = None) -> float:
    """A logistic curve: a score of `scale`, by default the calibrated one, is odds of e to 1."""
    return 0.5 + 0.5 * math.tanh(score / (scale or _calibrated_scale()) / 2)


@cache
def _calibrated_scale() -> float:
    return float(json.loads(CALIBRATION.read_text())["scale"])
