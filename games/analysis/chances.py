"""From a score to a chance of winning. `manage.py train calibrate` writes the file."""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

CALIBRATION = Path(__file__).with_name("calibration.json")


class Curve(NamedTuple):
    """The log-odds of a win are `score / scale` at first, and rise ever more slowly past `bend`.

    Without the bend, a few upsets in won games would flatten the whole curve.
    """

    scale: float
    bend: float


def win_chance(score: float, curve: Curve | None = None) -> float:
    scale, bend = curve or _calibrated()
    return 0.5 + 0.5 * math.tanh(bend * math.asinh(score / scale / bend) / 2)


@cache
def _calibrated() -> Curve:
    stored = json.loads(CALIBRATION.read_text())
    return Curve(stored["scale"], stored["bend"])
