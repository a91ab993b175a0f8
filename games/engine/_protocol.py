"""The UCI-style protocol of `manage.py engine`."""

from collections.abc import Callable, Iterable
from functools import cached_property

from games.engine.master import Master, SearchResult
from games.rules import MoveError, Position

_GO_LIMITS = {"movetime": "movetime_ms", "nodes": "nodes"}
_MAX_DIGITS = 18
_MAX_ERROR_LENGTH = 200


class Session:
    """Answers lines in order. A bad line gets `info string error ...` and changes nothing."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._start = Position()
        self._moves: list[str] = []
        self._plain: dict[str, Callable[[], None]] = {
            "uci": self._uci,
            "isready": self._isready,
            "ucinewgame": self._ucinewgame,
            "legal": self._legal,
        }
        self._with_words = {"position": self._position, "perft": self._perft, "go": self._go}

    def serve(self, lines: Iterable[str]) -> None:
        """Return at `quit`, or at the end of the input."""
        for line in lines:
            command, *words = line.split() or [""]
            if command == "quit":
                return
            try:
                self._obey(command, words)
            except ValueError as error:
                text = str(error)[:_MAX_ERROR_LENGTH].encode("unicode_escape").decode()
                self._say(f"info string error {text}")

    @cached_property
    def _master(self) -> Master:
        return Master()

    def _obey(self, command: str, words: list[str]) -> None:
        if command in self._with_words:
            self._with_words[command](words)
        elif command in self._plain:
            if words:
                raise ValueError(f"{command} takes no arguments.")
            self._plain[command]()
        elif command:
            raise ValueError(f"Unknown command {command[:40]!r}.")

    def _uci(self) -> None:
        self._say("id name Wallpass Master")
        self._say("uciok")

    def _isready(self) -> None:
        self._master.legal_moves([])
        self._say("readyok")

    def _ucinewgame(self) -> None:
        self._master.new_game()

    def _position(self, words: list[str]) -> None:
        split = words.index("moves") if "moves" in words else len(words)
        origin, moves = words[:split], words[split + 1 :]
        if origin == ["startpos"]:
            start = Position()
        elif origin[:1] == ["fen"]:
            start = Position.from_fen(" ".join(origin[1:]))
        else:
            raise ValueError("Expected: position startpos|fen STRING [moves e2 e8 ...]")
        position = start
        for number, move in enumerate(moves, 1):
            try:
                position = position.play(move[:40])
            except MoveError as error:
                raise ValueError(f"Move {number}, {error}") from error
        self._start, self._moves = start, moves

    def _legal(self) -> None:
        moves = self._master.legal_moves(self._moves, start=self._start)
        self._say(" ".join(["legal", *moves]))

    def _perft(self, words: list[str]) -> None:
        if len(words) != 1:
            raise ValueError("Expected: perft N")
        count = self._master.perft(self._moves, _number(words[0]), start=self._start)
        self._say(f"perft {count}")

    def _go(self, words: list[str]) -> None:
        names, numbers = words[::2], words[1::2]
        if len(set(names)) != len(numbers) or len(words) % 2 or set(names) - set(_GO_LIMITS):
            raise ValueError("Expected: go [movetime MS] [nodes N]")
        limits = {_GO_LIMITS[name]: _number(n) for name, n in zip(names, numbers, strict=True)}
        result = self._master.search(self._moves, start=self._start, **limits)
        self._say(_info(result))
        self._say(f"bestmove {result.move}")


def _number(word: str) -> int:
    if not (word.isascii() and word.isdecimal() and len(word) <= _MAX_DIGITS):
        raise ValueError(f"{word[:40]!r} is not a whole number of up to {_MAX_DIGITS} digits.")
    return int(word)


def _info(result: SearchResult) -> str:
    if (plies := result.proven_plies) is None:
        score = f"cp {result.score}"
    else:
        score = f"mate {(plies + 1) // 2 if plies > 0 else plies // 2}"
    speed = round(1000 * result.nodes / max(result.elapsed_ms, 0.001))
    return (
        f"info depth {result.depth} score {score} nodes {result.nodes} nps {speed} "
        f"time {result.elapsed_ms:.0f} pv {' '.join(result.pv)}"
    )
