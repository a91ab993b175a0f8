"""`manage.py`, which also reports the thinking time that Master is given for each turn."""

import os

import django

from config.cli import main

django.setup()

from rooms.services import master_turns  # noqa: E402

_thinking_time_ms = master_turns.thinking_time_ms


def _reported(*arguments):
    given = _thinking_time_ms(*arguments)
    os.write(2, f"given {given} ms\n".encode())
    return given


master_turns.thinking_time_ms = _reported
main()
