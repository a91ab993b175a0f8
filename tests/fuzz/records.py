"""Game records: the reader, and for a share of the inputs the import and replay pages too."""

from io import BytesIO
from random import Random

from games.records import Record, RecordError, read_record, write_record
from games.rules import Position
from rooms.accounts.models import Player
from tests.fuzz import mutate
from tests.fuzz.store import Store, assert_storable
from tests.support.history import browser_of
from tests.support.records import BLUE_WINS, SET_FEN, SET_MOVES

_WORDS = ["e2", "he3", "i9v", "1.", "1...", "2)", "1-0", "1/2-1/2", "blue wins by ", "result:"]
_WORDS += ['[Blue "', '"]', '[Title "x"]', '[Result "0-1"]', "```", "# ", "a1a1", "0.5", "\n"]
_WORDS += ['[FEN "', " / ", "10 10"]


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
            record = read_record(source)
        except RecordError as error:
            assert_storable(str(error))
            return False
        Position.after(record.moves, record.start).check()
        if record.moves or record.start:
            again = read_record(write_record(record))
            assert (again.start, again.moves) == (record.start, record.moves)
        return True

    def _import(self, data):
        before = self.store.version()
        response = self.client.post("/games/import/", {"file": BytesIO(data)})
        if response.status_code == 302:
            assert self.client.get(response.url).status_code == 200
            assert self.client.get(f"{response.url}record.txt").status_code == 200
        else:
            assert response.status_code in {400, 413}
            assert self.store.version() == before
