"""Generation after generation: self-play, a fit, and a match that decides on promotion.

Every stage leaves files in the generation's folder, and is skipped if they are there already.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from games.training._files import save_arrays
from games.training._fit import Fit
from games.training._match import Match
from games.training._players import Limit, read_weights
from games.training._selfplay import SelfPlay

_WINDOW = 6
_GAIN = 20


@dataclass(frozen=True)
class Pipeline:
    folder: Path
    start: str
    generations: int
    games: int
    nodes: int
    samples: int
    rate: float
    pairs: int
    seed: int
    report: Callable[[str], None]

    def run(self, workers: int, deadline: float) -> bool:
        """Keep the best network so far in `best.npz`. Say whether every generation is done."""
        best = self.start
        for number in range(1, self.generations + 1):
            if not self._train(number, best, workers, deadline):
                return False
            candidate = self._home(number) / "weights.npz"
            if self._is_promoted(number, candidate, best, workers):
                best = str(candidate)
            save_arrays(self.folder / "best.npz", read_weights(best))
        return True

    def _home(self, number: int) -> Path:
        return self.folder / f"generation-{number:02}"

    def _train(self, number: int, best: str, workers: int, deadline: float) -> bool:
        home, weights, seed = self._home(number), read_weights(best), 1000 * self.seed + number
        if (home / "weights.npz").exists():
            return True
        if not SelfPlay(home, weights, self.games, self.nodes, seed).run(workers, deadline):
            return False
        recent = [self._home(n) for n in range(max(number - _WINDOW, 0) + 1, number + 1)]
        fit = Fit(home / "weights.npz", weights, recent, self.samples, self.rate, seed)
        if losses := fit.run(deadline):
            self.report(f"Generation {number}: {losses}")
        return losses is not None

    def _is_promoted(self, number: int, candidate: Path, best: str, workers: int) -> bool:
        record = self._home(number) / "match.json"
        if not record.exists():
            limit, seed = Limit("nodes", 2 * self.nodes), 1000 * self.seed + number
            tally = Match(str(candidate), best, limit, self.pairs, seed, _GAIN).run(workers)
            promoted = tally.verdict(_GAIN) or tally.interval()[0] > 0
            partial = record.with_suffix(".part")
            partial.write_text(json.dumps({"result": str(tally), "promoted": promoted}))
            partial.replace(record)
            self.report(
                f"Generation {number}: {tally}: {'promoted' if promoted else 'not promoted'}"
            )
        return bool(json.loads(record.read_text())["promoted"])
