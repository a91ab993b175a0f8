"""The mix of tests/load/mix.py, connected and playing."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager

from tests.load import mix
from tests.load.crowd import running
from tests.load.pages import PATIENCE, RoomSocket, SiteSocket, stage

# The server sends the state afresh after every sixth ping of an account, and every 24th of a guest.
_PINGS_BETWEEN_STATES = {True: 6, False: 24}


class Table:
    """A room whose two players play game after game."""

    def __init__(self, port, seeded):
        self.players = [RoomSocket(port, seeded["code"], cookie) for cookie in seeded["cookies"]]
        self.spectators = [RoomSocket(port, seeded["code"], it) for it in seeded["spectators"]]
        self.race, self.looks_away = seeded["race"], seeded["looks_away"]
        self.stage = (1, seeded["ply"])
        self.ready = None  # what follows the last move, and must be over before the next
        self.rematches = 0

    @property
    def is_in_step(self):
        return all(stage(it.game) == self.stage for it in (*self.players, *self.spectators))

    def play(self, due, pause, rng):
        """Returns a task for the seconds from `due` until the opponent has the next move."""
        move = asyncio.create_task(self._move(due, self.ready))
        self.ready = asyncio.create_task(self._follow(move, pause, rng))
        return move

    async def _move(self, due, ready):
        if ready:
            await ready
        number, ply = self.stage
        mover, opponent = self._mover_first()
        await mover.until(lambda game: stage(game) == (number, ply))
        mover.play(mix.race((self.race + number - 1) % mix.RACES)[ply])
        await opponent.until(lambda game: stage(game) > (number, ply))
        self.stage = (number, ply + 1)
        return time.perf_counter() - due

    async def _follow(self, move, pause, rng):
        await move
        waiting, moved = self._mover_first()
        if rng.random() < 1 / mix.MOVES_A_MESSAGE:
            await asyncio.sleep(pause)
            moved.command("say", text="That was a good wall", key=f"{rng.getrandbits(64):x}")
        if waiting.game["ending"]:
            await self._rematch(pause)
        if self.looks_away:
            await asyncio.sleep(pause)
            wanderer = self.players[1]
            if wanderer.is_hidden != (is_waiting := wanderer is not self._mover_first()[0]):
                wanderer.set_hidden(is_waiting)

    async def _rematch(self, pause):
        number = self.stage[0]
        for player in self.players:
            await asyncio.sleep(pause)
            player.insist("offer_rematch", game=number)
        await self.players[0].until(lambda game: game["number"] > number)
        self.stage, self.rematches = (number + 1, 0), self.rematches + 1

    def _mover_first(self):
        """Colours swap with each game."""
        return self.players if sum(self.stage) % 2 else self.players[::-1]


class House:
    def __init__(self, port, seeded):
        self.tables = [Table(port, room) for room in seeded["rooms"]]
        self.other_pages = [SiteSocket(port, cookie) for cookie in seeded["other_pages"]]
        self.room_sockets = [it for at in self.tables for it in (*at.players, *at.spectators)]
        self.site_sockets = [SiteSocket(port, it.cookie) for it in self.room_sockets if it.cookie]
        self.site_sockets += self.other_pages
        self.sockets = [*self.room_sockets, *self.site_sockets]
        self._rng, self._turn = random.Random(1), 0

    @property
    def troubles(self):
        return [trouble for socket in self.sockets for trouble in socket.troubles]

    def counts(self):
        """What has reached the players so far, besides moves."""
        return Counter(
            rematches=sum(table.rematches for table in self.tables),
            messages=sum(socket.heard for socket in self.room_sockets),
            notices=sum(socket.notices for socket in self.site_sockets),
        )

    async def open(self):
        for start in range(0, len(self.sockets), 100):
            arriving = self.sockets[start : start + 100]
            for socket in arriving:
                socket.open()
            await _in_step(arriving)
            for socket in arriving:
                self._age(socket)

    def _age(self, socket):
        """As if pages had been open for different times, so that states come at a steady rate."""
        if isinstance(socket, SiteSocket):
            for _ in range(
                self._rng.randrange(_PINGS_BETWEEN_STATES["sessionid" in socket.cookie])
            ):
                socket.send(type="ping")

    async def play(self, per_second, seconds):
        """Send moves at random times whether or not the server keeps up.

        Returns their latencies, and how late this process itself was in coming to each.
        """
        # What players do between moves takes a second, unless their moves come too fast for that.
        pause = min(1, len(self.tables) / per_second / 6)
        due, moves, delays = time.perf_counter(), [], []
        async with running([self._browse()]):
            for _ in range(per_second * seconds):
                due += self._rng.expovariate(per_second)
                await asyncio.sleep(due - time.perf_counter())
                delays.append(time.perf_counter() - due)
                self._turn += 1
                moves.append(self.tables[self._turn % len(self.tables)].play(due, pause, self._rng))
            latencies = [await move for move in moves]
        await asyncio.gather(*(table.ready for table in self.tables if table.ready))
        await self._check()
        return latencies, delays

    async def _browse(self):
        """Going to another page closes one site socket and opens the next."""
        while True:
            await asyncio.sleep(
                self._rng.expovariate(len(self.other_pages) / mix.SECONDS_ON_A_PAGE)
            )
            page = self._rng.choice(self.other_pages)
            page.leave()
            page.open()

    async def cut_all(self):
        """The seconds until every socket is back, with its game, its chat or its state."""
        started = time.perf_counter()
        for socket in self.sockets:
            socket.drop()
        await _in_step(self.sockets)
        seconds = time.perf_counter() - started
        assert all(table.is_in_step for table in self.tables)
        return seconds

    async def _check(self):
        await _in_step(self.sockets)
        for table in self.tables:
            for socket in (*table.players, *table.spectators):
                await socket.until(lambda game, table=table: stage(game) == table.stage)


async def _in_step(sockets):
    async with asyncio.timeout(3 * PATIENCE):
        while waiting := [socket for socket in sockets if not socket.in_step.is_set()]:
            for socket in waiting:
                await socket.in_step.wait()


@asynccontextmanager
async def full_house(port, seeded):
    house = House(port, seeded)
    for seed in range(mix.RACES):
        mix.race(seed)  # Working one out would hold up a move.
    try:
        await house.open()
        yield house
    except Exception as error:
        error.add_note(f"The pages' troubles: {Counter(house.troubles)}")
        raise
    finally:
        for socket in house.sockets:
            socket.leave()
