"""The engine's protocol, with the compiled engine behind it."""

from random import Random

from games.engine._protocol import Session
from games.engine.master import Master
from games.rules import Position
from tests.fuzz import mutate
from tests.games.engine.positions import any_position
from tests.support.records import BLUE_WINS

_WORDS = ["position", "startpos", "moves", "go", "movetime", "nodes", "perft", "quit", "e2", "a1h"]
_WORDS += ["fen", "/", "a1", "i9", "h8", "0", "10", "11", "2", "setoption", "MultiPV", "value"]


class _Hurried(Master):
    """`go movetime 999999` is a sound order, so searches are cut short here."""

    def search(self, moves, *, nodes=None, **options):
        return super().search(moves, nodes=0 if nodes == 0 else 50, **options)

    def best_lines(self, moves, count, *, nodes=None, **options):
        return super().best_lines(moves, count, nodes=0 if nodes == 0 else 50, **options)

    def perft(self, moves, depth, **options):
        return super().perft(moves, depth if depth > 200 else min(depth, 1), **options)


class Target:
    def __init__(self):
        random = Random(0)
        games = [BLUE_WINS, *(mutate.game(random, length) for length in (1, 2, 5, 12, 40))]
        self.seeds = [f"position startpos moves {' '.join(moves)}" for moves in games]
        self.seeds += ["uci", "isready", "ucinewgame", "legal", "position startpos", "perft 2"]
        self.seeds += ["go", "go movetime 10", "go nodes 500", "go nodes 5 movetime 1"]
        self.seeds += ["setoption name MultiPV value 1", "setoption name MultiPV value 3"]
        self.seeds += [f"position fen {any_position(seed).fen}" for seed in range(12)]
        self.seeds += ["position fen c3f6 / d5 / e4 e7 / 8 9 / 2 moves e6 e5"]
        self.said = []
        self.session = Session(self.said.append)
        self.session._master = _Hurried()
        self.session.serve(["legal", "perft 1", "go"])  # Loading is no input's time.

    def make(self, random):
        return mutate.text(random, random.choice(self.seeds), _WORDS)

    def check(self, line):
        before = self._game()
        self.said.clear()
        self.session.serve([line])
        assert all(answer.isascii() and answer.isprintable() for answer in self.said)
        if self.said and self.said[0].startswith("info string error"):
            assert (len(self.said), self._game()) == (1, before)
            return False
        position = Position.after(*self._game())
        if self._game() != before:
            # Whatever position is accepted reaches the compiled code at once.
            self.session.serve(["legal", "go"])
            assert self.said[0].split()[1:] == position.legal_moves()
            assert self.said[-1].startswith("bestmove") != position.is_over
        if self.said and self.said[-1].startswith("bestmove"):
            position.play(self.said[-1].split()[1])
        return True

    def _game(self):
        return list(self.session._moves), self.session._start
