"""Game records: the reader, and for a share of the inputs the import and replay pages too."""

from io import BytesIO
from random import Random

from games.records import Record, RecordError, read_records, write_record, write_records
from games.rules import Position
from rooms.accounts.models import Player
from tests.fuzz import mutate
from tests.fuzz.store import Store, assert_storable
from tests.support import notations
from tests.support.history import browser_of
from tests.support.records import BLUE_WINS, SET_FEN, SET_MOVES

_WORDS = ["e2", "he3", "i9v", "1.", "1...", "2)", "1-0", "1/2-1/2", "blue wins by ", "result:"]
_WORDS += ['[Blue "', '"]', '[Title "x"]', '[Result "0-1"]', "```", "# ", "a1a1", "0.5", "\n"]
_WORDS += [
    '[FEN "',
    " / ",
    "10 10",
    "{",
    "}",
    "(",
    ")",
    " (d1) ",
    "!?",
    "$4",
    "\n\n1. ",
    "Red wins",
]
_WORDS += [
    "playmove b ",
    "\nundo\n",
    "\nwalls 3\n",
    "genmove w\n= ",
    '"historyCsv":"',
    "QKBA",
    "://",
]
_ANNOTATED = "My game: {Why?} 1. e2! (1. d1 {or f1} d9 (1... e8)) e8 (slow) 2. e3h Ann wins"


class Target:
    def __init__(self):
        random = Random(0)
        games = [BLUE_WINS, *(mutate.game(random, length) for length in (1, 2, 4, 6, 10, 40))]
        tags = {"Blue": 'An "odd" name', "Date": "2026.01.02"}
        self.seeds = [
            spelling
            for moves in games
            for spelling in (
                " ".join(moves),
                "My best game\n" + ",".join(moves).upper() + "\nBlue wins by resignation",
                write_record(Record(tuple(moves), tags, "Final", "1-0")),
            )
        ]
        self.seeds += [SET_FEN, write_record(Record(SET_MOVES, {"FEN": SET_FEN}))]
        self.seeds += [write(moves) for write in notations.WRITERS for moves in games[3:6]]
        self.seeds += [_ANNOTATED] * 5 + [
            "\n\n".join(self.seeds[at : at + 3]) for at in (3, 30, 50)
        ]
        self.client, self.store = browser_of(Player.objects.create()), Store()

    def make(self, random):
        source = mutate.text(random, random.choice(self.seeds), _WORDS)
        data = mutate.encoded(random, source)
        return (source if random.random() < 0.5 else data), data if random.random() < 0.02 else None

    def check(self, case):
        source, upload = case
        if upload is not None:
            self._import(upload)
        try:
            records = read_records(source)
        except RecordError as error:
            assert_storable(str(error))
            return False
        for record in records:
            Position.after(record.moves, record.start).check()
        if games := [record for record in records if record.moves or record.start]:
            again = read_records("".join(write_records(games)))
            assert list(map(_essence, again)) == list(map(_essence, games))
        return True

    def _import(self, data):
        before = self.store.version()
        for path in ("/games/import/preview/", "/analysis/read/"):
            assert self.client.post(path, {"file": BytesIO(data)}).status_code in {200, 400}
        assert self.store.version() == before
        response = self.client.post("/games/import/", {"file": BytesIO(data)})
        if response.status_code != 302:
            assert response.status_code in {400, 413}
            assert self.store.version() == before
            return
        assert self.client.get(response.url).status_code == 200
        if response.url.startswith("/game/"):
            assert self.client.get(f"{response.url}record.txt").status_code == 200


def _essence(record):
    return record.start, record.moves, record.notes
