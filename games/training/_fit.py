"""Fitting the network to self-play, with a checkpoint to resume from."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from games.engine._weights import Weights
from games.training import _kernels, _model
from games.training._data import find_shards, read_positions
from games.training._files import save_arrays

BATCH = 1024
_WARM_UP_STEPS = 200
_WEIGHT_DECAY = 0.03
_CHECKPOINT_STEPS = 5000
_HELD_OUT = 40_000


@dataclass(frozen=True)
class Losses:
    """Cross-entropies on the last games of the data, which are kept out of the training."""

    positions: int
    value: float
    policy: float

    def __str__(self) -> str:
        return (
            f"{self.positions:,} positions; held-out loss: "
            f"value {self.value:.4f}, policy {self.policy:.3f}"
        )


@dataclass(frozen=True)
class Fit:
    output: Path
    start: Weights
    folders: Sequence[Path]
    samples: int
    rate: float
    seed: int

    def run(self, deadline: float) -> Losses | None:
        """Train until done and write the weights, or until the deadline and return None."""
        checkpoint = self.output.with_suffix(".checkpoint")
        saved = self._resume(checkpoint)
        positions = read_positions([Path(shard) for shard in saved["shards"]])
        split = len(positions) - min(_HELD_OUT, len(positions) // 20 * 2)
        steps = -(-self.samples // BATCH)
        remaining = range(int(saved["step"]), steps)
        for step in tqdm(remaining, "Training", steps, initial=remaining.start, disable=None):
            self._step(saved, positions[:split], step, steps)
            out_of_time = time.monotonic() >= deadline
            if out_of_time or (step + 1) % _CHECKPOINT_STEPS == 0:
                save_arrays(checkpoint, saved | {"step": step + 1}, compress=False)
            if out_of_time:
                return None
        save_arrays(self.output, _model.quantise(saved["values"]))
        checkpoint.unlink(missing_ok=True)
        value, policy, _ = _model.loss_and_gradient(saved["values"], positions[split:])
        return Losses(len(positions) // 2, value, policy)

    def _resume(self, checkpoint: Path) -> dict[str, Any]:
        if checkpoint.exists():
            with np.load(checkpoint) as archive:
                # One that was saved for a network of another shape is of no use.
                if len(archive["values"]) == _model.SIZE:
                    return dict(archive)
        # The list is kept, so that shards written meanwhile do not change a resumed run.
        if not (shards := [str(shard.resolve()) for shard in find_shards(self.folders)]):
            raise ValueError("There are no self-play games in those folders.")
        values = _model.from_integers(self.start, np.random.default_rng(self.seed))
        mean, square = np.zeros((2, len(values)), np.float32)
        return {"shards": shards, "step": 0, "values": values, "mean": mean, "square": square}

    def _step(self, saved: dict[str, Any], positions: Any, step: int, steps: int) -> None:
        chosen = np.random.default_rng([self.seed, step]).integers(len(positions), size=BATCH)
        *_, gradient = _model.loss_and_gradient(saved["values"], positions.take(chosen))
        rate = self.rate * min((step + 1) / _WARM_UP_STEPS, 1) * (1 - step / steps)
        moments = saved["mean"], saved["square"]
        _kernels.adam_step(saved["values"], gradient, *moments, rate, _WEIGHT_DECAY)
