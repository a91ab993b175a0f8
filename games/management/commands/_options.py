"""Options that the training commands share."""

import math
import os
import time
from argparse import ArgumentParser, ArgumentTypeError


def positive(text: str) -> int:
    if (number := natural(text)) == 0:
        raise ArgumentTypeError("it must be at least 1")
    return number


def natural(text: str) -> int:
    if not text.isdecimal() or len(text) > 12:
        raise ArgumentTypeError(f"{text!r} is not a whole number of up to 12 digits")
    return int(text)


def positive_real(text: str) -> float:
    if not 0 < (number := float(text)) < math.inf:
        raise ArgumentTypeError("it must be above 0")
    return number


def add_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=natural, default=1)
    parser.add_argument("--workers", type=positive, default=os.cpu_count() or 1)
    parser.add_argument("--seconds", type=positive_real, help="start no new work after this long")


def deadline(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds
