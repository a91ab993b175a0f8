"""Files of tactics, one line of JSON each."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games.tactics._tactic import Tactic

SHIPPED = Path(__file__).with_name("shipped.jsonl")


def shipped_rows() -> Iterator[dict[str, Any]]:
    """For `Tactic.from_json`."""
    return map(json.loads, SHIPPED.read_text(encoding="utf-8").splitlines())


def as_line(tactic: Tactic) -> str:
    return json.dumps(tactic.as_json(), separators=(",", ":"))
