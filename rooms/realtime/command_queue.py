"""Group commit: the moves that arrive while one transaction runs share the next one.

Under load, a dozen moves cost the statements and the wait for the disk of one. Each is answered
only after its commit.
"""

from concurrent.futures import ThreadPoolExecutor

from rooms.common.refusals import Refusal
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.services import commands

# On a thread of their own, moves never queue behind other work.
_moves = Batches(commands.run_moves, thread=ThreadPoolExecutor(1, "moves"))


async def run(command: commands.Command) -> int:
    """`commands.run`, for a socket."""
    outcome = await _moves.submit(command) if command.is_move else None
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome is None:
        handler, code, actor, arguments = command
        return await in_database(commands.run, handler, code, actor, *arguments)
    return outcome
