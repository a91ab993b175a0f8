"""The engine's protocol, with the compiled engine behind it."""

from random import Random

from games.engine._protocol import Session
from games.engine.master import Master
from games.rules import Position
from tests.fuzz import mutate
from tests.support.records import BLUE_WINS

_WORDS = ["position", "startpos", "moves", "go", "movetime", "nodes", "perft", "quit", "e2", "a1h"]


class _Hurried(Master):
    """`go movetime 999999` is a sound order, so searches are cut short here."""

    def search(self, moves, *, movetime_ms=None, nodes=None):
        return super().search(moves, movetime_ms=movetime_ms, nodes=0 if nodes == 0 else 50)

    def perft(self, moves, depth):
        return super().perft(moves, depth if depth > 200 else min(depth, 1))


class Target:
    def __init__(self):
        random = Random(0)
        games = [BLUE_WINS, *(mutate.game(random, length) for length in (1, 2, 5, 12, 40))]
        self.seeds = [f"position startpos moves {' '.join(moves)}" for moves in games]
        self.seeds += ["uci", "isready", "ucinewgame", "legal", "position startpos", "perft 2"]
        self.seeds += ["go", "go movetime 10", "go nodes 500", "go nodes 5 movetime 1"]
        self.said = []
        self.session = Session(self.said.append)
        self.session._master = _Hurried()
        self.session.serve(["legal", "perft 1", "go"])  # Loading is no input's time.

    def make(self, random):
        return mutate.text(random, random.choice(self.seeds), _WORDS)

    def check(self, line):
        before = list(self.session._moves)
        self.said.clear()
        self.session.serve([line])
        assert all(answer.isascii() and answer.isprintable() for answer in self.said)
        if self.said and self.said[0].startswith("info string error"):
            assert (len(self.said), self.session._moves) == (1, before)
            return False
        position = Position.after(self.session._moves)
        if self.said and self.said[-1].startswith("bestmove"):
            position.play(self.said[-1].split()[1])
        return True
