"""Game records: reading what people paste or save, and writing the standard form.

>>> read_record("1. E2 e8 2. he3").moves
('e2', 'e8', 'e3h')
>>> write_record(Record(("e2", "e8", "e3h"), result="1-0"))
'1. e2 e8\\n2. e3h\\n1-0\\n'
>>> read_record("c3f6 / d5 / e4 e7 / 8 9 / 2").start.turn.name
'ORANGE'
>>> [record.moves for record in read_records("1. e2 e8 2. e3\\n\\n1. d1 {odd} d9")]
[('e2', 'e8', 'e3'), ('d1', 'd9')]
"""

from games.records._checking import MAX_MOVES
from games.records._errors import (
    AmbiguousRecord,
    BadRecordMove,
    BadRecordPosition,
    RecordError,
    SeveralGames,
)
from games.records._reading import read_record, read_records, readings_of, split_records, text_of
from games.records._record import RESULTS, Convention, Note, Record, Variation
from games.records._variations import MAX_DEPTH
from games.records._writing import write_record, write_records

__all__ = [
    "MAX_DEPTH",
    "MAX_MOVES",
    "RESULTS",
    "AmbiguousRecord",
    "BadRecordMove",
    "BadRecordPosition",
    "Convention",
    "Note",
    "Record",
    "RecordError",
    "SeveralGames",
    "Variation",
    "read_record",
    "read_records",
    "readings_of",
    "split_records",
    "text_of",
    "write_record",
    "write_records",
]
