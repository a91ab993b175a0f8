"""Self-play shards as positions to learn from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from games.engine._board import PAWN
from games.engine._features import WORDS
from games.training import _kernels

POSITION = np.dtype(
    [
        ("placed", "i8", (2,)),
        ("target", "f4"),
        ("squares", "u1", (2,)),
        ("walls", "u1", (2,)),
        *((name, "u1") for name in ("side", "best", "open")),
    ],
    align=True,
)
SAMPLE = np.dtype(
    [
        ("words", "i8", (WORDS,)),
        ("inputs", "i2", (_kernels.MAX_ACTIVE,)),
        ("outputs", "u1", (_kernels.MAX_MOVES, 2)),
        ("baseline", "f4"),
        *((name, "i2") for name in ("input_count", "move_count", "best")),
    ],
    align=True,
)
MIRRORED_MOVES = np.r_[np.arange(PAWN) ^ 7, PAWN + np.arange(81).reshape(9, 9)[:, ::-1].ravel()]
MIRRORED_MOVES = MIRRORED_MOVES.astype(np.uint8)


def find_shards(folders: Sequence[Path]) -> list[Path]:
    return [shard for folder in folders for shard in sorted(folder.glob("games-*.npz"))]


def read_positions(shards: Sequence[Path]) -> Any:
    """Every searched position of the shards, in order, each followed by its left-right mirror."""
    plies = np.concatenate([_read_plies(shard) for shard in shards])
    positions = np.zeros((2, len(plies)), POSITION)
    for side, rename in zip(positions, (np.arange(256, dtype="u1"), MIRRORED_MOVES), strict=True):
        _kernels.unpack(plies["ply"].copy(), rename[plies["move"]], side)
        side["best"], side["target"] = rename[plies["best"]], plies["target"]
    # Decided positions are half of every game and teach little, so two in three are left out.
    telling = (abs(plies["target"] - 0.5) < 0.49) | (np.arange(len(plies)) % 3 == 0)
    wanted = ~np.isnan(plies["target"]) & (positions[0]["open"] == 1) & telling
    return positions.T[wanted].ravel()


def _read_plies(shard: Path) -> Any:
    with np.load(shard) as archive:
        return archive["plies"]


def describe(positions: Any) -> Any:
    samples = np.empty(len(positions), SAMPLE)
    _kernels.describe_batch(positions, samples)
    return samples
