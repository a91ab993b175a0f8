"""How many sockets each player has open, over all web processes.

Redis holds a hash for each player, with one count for each process. A count is believed only while
its process keeps renewing a key, so the sockets of a killed process keep nobody out. Without Redis,
or while it is down, a process goes by its own sockets.
"""

import secrets
import time
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from redis import Redis, RedisError

from rooms.accounts.models import Player
from rooms.common import limits
from rooms.realtime.batches import Batches

PER_PLAYER = 50
PER_ADDRESS = 5000
OPENINGS_A_MINUTE = 600

_ALIVE_SECONDS = 10
_KEPT_SECONDS = 2 * 24 * 3600  # Daphne closes a socket after a day.

# Whose socket it is, each with the number that they may have.
Caps = dict[str, int]


def caps_for(player: Player | None, browser_key: str | None, address: str, pool: str = "") -> Caps:
    """Tokens and guests are easy to make, so an address has a cap too.

    Its players have one apart from its other visitors, who therefore cannot crowd them out.
    Each `pool` is counted apart, so that no number of other pages keeps a player from a game.
    """
    network, shared = limits.network_of(address), PER_ADDRESS * settings.ADDRESS_LIMIT_FACTOR
    if player:
        return {f"{pool}player:{player.pk}": PER_PLAYER, f"{pool}players:{network}": shared}
    own = {f"{pool}browser:{browser_key}": PER_PLAYER} if browser_key else {}
    return {**own, f"{pool}address:{network}": shared}


class ConnectionCounts:
    """One process's part. All its methods must be called from one thread."""

    def __init__(self, redis_url: str) -> None:
        self._own: Counter[str] = Counter()
        self._name = secrets.token_hex(8)
        self._is_synced = False
        timeouts = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
        self._redis: Any = redis_url and Redis.from_url(
            redis_url, decode_responses=True, **timeouts
        )

    def enter_all(self, sockets: Sequence[Caps]) -> list[bool]:
        """Count sockets, which must `leave` even if refused. Returns whether each may stay."""
        arrivals = Counter(who for caps in sockets for who in caps)
        self._own.update(arrivals)
        if self._is_synced:
            try:
                return self._fit_everywhere(sockets, arrivals)
            except RedisError:
                self._is_synced = False
        counts = {who: self._own[who] - number for who, number in arrivals.items()}
        # Everyone is waiting on this thread, which must not wait for a Redis that is down.
        return [
            _takes_one(counts, caps) and (bool(self._redis) or _may_open(caps)) for caps in sockets
        ]

    def leave(self, *sockets: Caps) -> None:
        departures = Counter(who for caps in sockets for who in caps)
        self._own.subtract(departures)
        for who in departures:
            if not self._own[who]:
                del self._own[who]
        if self._is_synced:
            try:
                self._write(self._redis.pipeline(transaction=False), departures).execute()
            except RedisError:
                self._is_synced = False

    def renew(self) -> None:
        """After a gap, Redis may hold counts that are wrong: start again under a new name."""
        if not self._redis:
            return
        alive = f"sockets:alive:{self._name}"
        try:
            if self._is_synced and self._redis.expire(alive, _ALIVE_SECONDS):
                return
            batch = self._redis.pipeline().delete(alive)
            self._name = secrets.token_hex(8)
            batch.set(f"sockets:alive:{self._name}", time.time(), ex=_ALIVE_SECONDS)
            self._write(batch, self._own).execute()
            self._is_synced = True
        except RedisError:
            self._is_synced = False

    def _fit_everywhere(self, sockets: Sequence[Caps], arrivals: Counter[str]) -> list[bool]:
        """One round trip. Writing before reading keeps two processes from both fitting."""
        batch = self._write(self._redis.pipeline(), arrivals)
        for who in arrivals:
            batch.set(f"openings:{who}", 0, ex=60, nx=True)
        for who, number in arrivals.items():
            batch.incr(f"openings:{who}", number).hgetall(f"sockets:{who}")
        answers = batch.execute()[-2 * len(arrivals) :]
        allowed = {who: cap for caps in sockets for who, cap in caps.items()}
        counts, openings = {}, {}
        for who, opened, by_process in zip(arrivals, answers[::2], answers[1::2], strict=True):
            total = sum(map(int, by_process.values()))
            total = total if total <= allowed[who] else self._living(who, by_process)
            counts[who], openings[who] = total - arrivals[who], opened - arrivals[who]
        return [_takes_one(counts, caps) & _takes_one(openings, _rates(caps)) for caps in sockets]

    def _write(self, batch: Any, whose: Iterable[str]) -> Any:
        for who in whose:
            key = f"sockets:{who}"
            if self._own[who]:
                batch.hset(key, self._name, self._own[who]).expire(key, _KEPT_SECONDS)
            else:
                batch.hdel(key, self._name)
        return batch

    def _living(self, who: str, counts: dict[str, str]) -> int:
        others = [name for name in counts if name != self._name]
        signs = self._redis.mget([f"sockets:alive:{name}" for name in others]) if others else []
        dead = [name for name, sign in zip(others, signs, strict=True) if sign is None]
        if dead:
            self._redis.hdel(f"sockets:{who}", *dead)
        return sum(int(count) for name, count in counts.items() if name not in dead)


def _takes_one(counts: dict[str, int], caps: Caps) -> bool:
    """Add one to each of these counts, and say whether all are still within their caps."""
    for who in caps:
        counts[who] += 1
    return all(counts[who] <= cap for who, cap in caps.items())


def _rates(caps: Caps) -> Caps:
    """A new socket has a full bucket, so opening them is limited too."""
    return {who: OPENINGS_A_MINUTE * cap // PER_PLAYER for who, cap in caps.items()}


def _may_open(caps: Caps) -> bool:
    return not any(limits.count(f"openings:{who}", rate, 60) for who, rate in _rates(caps).items())


_thread = ThreadPoolExecutor(1, "connection-counts")
_counts = ConnectionCounts(settings.REDIS_URL)
_entries = Batches(_counts.enter_all, thread=_thread)
_leaving: deque[Caps] = deque()


async def enter(caps: Caps) -> bool:
    return await _entries.submit(caps)


def leave(caps: Caps) -> None:
    _leaving.append(caps)
    if len(_leaving) == 1:
        _thread.submit(_count_departures)


def _count_departures() -> None:
    while _leaving:
        _counts.leave(*[_leaving.popleft() for _ in range(len(_leaving))])


def sweep() -> None:
    _thread.submit(_counts.renew).result()
