"""The site socket of every page, and quick match's. See docs/developing/protocol.md."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import DatabaseError
from django.utils import timezone

from rooms.accounts import recognition
from rooms.accounts.models import Player, User
from rooms.lobby.services import challenges, matching, overview, pushes, site_state
from rooms.realtime import broadcast
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.realtime.player_consumer import (
    CLOSE_IDENTITY_CHANGED,
    CLOSE_UNAVAILABLE,
    PlayerConsumer,
    read_field,
)
from rooms.services.refusals import refused

_log = logging.getLogger(__name__)
# A push can be lost, and without Redis a management command cannot push at all.
PINGS_BETWEEN_CHECKS = 6
# Guests are many, and have no session to lose.
GUEST_PINGS_BETWEEN_CHECKS = 24
_STALE = broadcast.encode({"type": "stale"})
# Reading thousands of one player's games must not hold up everybody's states.
_states = Batches(partial(site_state.read_all, most_games=50), rest_seconds=0.1)
_large_states = Batches(site_state.read_all, rest_seconds=0.1)
_session_checks = Batches(recognition.are_unchanged, rest_seconds=0.25)


class SiteConsumer(PlayerConsumer):
    kind = "site"
    caps_pool = "site:"
    _pings = 0
    _watches_friends = False
    _is_stale = False

    @property
    def _user(self) -> User | None:
        return self.player.user if self.player else None

    async def opened(self) -> None:
        if (player := self.player) is None:
            await self.close(CLOSE_IDENTITY_CHANGED)
            return
        await self.listen_to(broadcast.site_group(player.pk))
        if player.user_id:
            await self.listen_to(pushes.user_group(player.user_id))
        await self.be_present()
        await self._send_state()

    async def handle(self, message: dict[str, Any]) -> None:
        if self.player is None:
            return
        user = self._user
        if message["type"] == "ping":
            await self.reply({"type": "pong"})
            self._pings += 1
            if user and self._pings % PINGS_BETWEEN_CHECKS == 0:
                await self._check_session(user)
            elif self._pings % GUEST_PINGS_BETWEEN_CHECKS == 0:
                await self._send_state()
        elif message["type"] == "sync":
            await self._send_state()
        elif message["type"] == "watch_friends" and user:
            self._watches_friends = True
            await self._send_state()
        elif message["type"] == "dismiss" and user:
            await in_database(challenges.dismiss, user.pk, read_field(message, "challenge", int))
        else:
            raise refused("malformed", field="type")

    async def push(self, event: dict[str, Any]) -> None:
        if event["text"] != _STALE:
            await super().push(event)
        elif not self._is_stale:  # One state answers all such pushes that are waiting.
            self._is_stale = True
            self.post("refresh")

    async def refresh(self, event: dict[str, Any]) -> None:
        self._is_stale = False
        try:
            await self._send_state()
        except DatabaseError as error:
            _log.warning("A page could not be brought up to date: %s", error)
            await self.close(CLOSE_UNAVAILABLE)

    async def _check_session(self, user: User) -> None:
        if await _session_checks.submit(user):
            await self._send_state()
        elif self.player:
            await in_database(broadcast.hang_up, broadcast.player_group(self.player.pk))

    async def _send_state(self) -> None:
        if (player := self.player) is None:
            return
        if self._watches_friends and player.user_id:
            await self._follow(await in_database(overview.friend_player_ids, player.user_id))
        reader = player, self._language
        await self.reply(await _states.submit(reader) or await _large_states.submit(reader))

    async def _follow(self, player_ids: set[int]) -> None:
        """Hear of these players' comings and goings, and of nobody else's."""
        wanted = {pushes.presence_group(player_id) for player_id in player_ids}
        followed = {group for group in self.listening if pushes.is_presence_group(group)}
        for group in followed - wanted:
            self.stop_listening_to(group)
        for group in wanted - followed:
            await self.listen_to(group)


class QuickMatchConsumer(PlayerConsumer):
    kind = "quickmatch"
    _seeker: Player | None = None  # `player` is cleared on hanging up, before the ticket goes

    async def opened(self) -> None:
        if self.player is None:
            await self.close(CLOSE_IDENTITY_CHANGED)
            return
        self._seeker, self._since = self.player, timezone.now()
        await self.listen_to(pushes.seeker_group(self.player.pk))
        await self._seek()

    async def handle(self, message: dict[str, Any]) -> None:
        if message["type"] == "ping":
            await self.reply({"type": "pong"})
        elif message["type"] == "seek":
            await self._seek()
        else:
            raise refused("malformed", field="type")

    async def disconnect(self, code: int) -> None:
        if self._seeker:
            with suppress(DatabaseError):  # The ticket lapses by itself in a few seconds.
                await in_database(matching.leave, self._seeker.pk)

    async def _seek(self) -> None:
        if self.player:
            room = await in_database(matching.seek, self.player, self._since)
            await self.reply(matching.matched(room) if room else {"type": "waiting"})
