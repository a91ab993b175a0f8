"""Self-play shards as positions to learn from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from games.engine._board import PAWN, packed
from games.engine._features import WORDS
from games.rules import Position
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
    starts, plies = map(np.concatenate, zip(*map(_read_games, shards), strict=True))
    positions = np.zeros((2, len(plies)), POSITION)
    plain, mirrored = (starts, np.arange(256, dtype="u1")), (_mirrored(starts), MIRRORED_MOVES)
    for side, (begun, rename) in zip(positions, (plain, mirrored), strict=True):
        _kernels.unpack(begun, plies["ply"].copy(), rename[plies["move"]], side)
        side["best"], side["target"] = rename[plies["best"]], plies["target"]
    # Decided positions are half of every game and teach little, so two in three are left out.
    telling = (abs(plies["target"] - 0.5) < 0.49) | (np.arange(len(plies)) % 3 == 0)
    wanted = ~np.isnan(plies["target"]) & (positions[0]["open"] == 1) & telling
    return positions.T[wanted].ravel()


def _read_games(shard: Path) -> tuple[Any, Any]:
    """Each game's start and all the plies. A shard with no starts has only the usual one."""
    with np.load(shard) as archive:
        plies = archive["plies"]
        usual = np.tile(packed(Position()), (np.count_nonzero(plies["ply"] == 0), 1))
        return archive.get("starts", usual), plies


def _mirrored(starts: Any) -> Any:
    """Self-play starts with no wall on the board, so only the pawns move."""
    mirrored = starts.copy()
    mirrored[:, :2] = MIRRORED_MOVES[PAWN + starts[:, :2]] - PAWN
    return mirrored


def describe(positions: Any) -> Any:
    samples = np.empty(len(positions), SAMPLE)
    _kernels.describe_batch(positions, samples)
    return samples
