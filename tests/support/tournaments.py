"""Tournaments for tests that use the services directly."""

from dataclasses import dataclass
from secrets import token_hex
from unittest.mock import patch

from games.pairing import pair_round
from rooms.services import commands, endings
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import entries, exports, organising, rounds, table
from tests.support.history import account, draw
from tests.support.programs import wait_for
from tests.support.rooms import Match, guest


@dataclass
class Event:
    code: str
    players: list

    @classmethod
    def of(cls, players, **terms):
        """`players` may be a number of guests, who are called P0, P1 and so on."""
        if isinstance(players, int):
            players = [guest(nickname=f"P{number}") for number in range(players)]
        usual = {"name": "Club night", "system": "swiss", "rounds": 3, "time_control": "5+3"}
        terms["organiser"] = terms.get("organiser") or account(f"org{token_hex(4)}")
        # The lot is drawn from the code, so a test gets the same pairings on every run.
        code = f"{Tournament.objects.count():016}"
        Tournament.objects.create(**{**usual, "code": code, "pause_seconds": 0, **terms})
        for player in players:
            entries.join(code, player)
        return cls(code, players)

    @property
    def tournament(self):
        return Tournament.objects.get(code=self.code)

    @property
    def url(self):
        return self.tournament.get_absolute_url()

    @property
    def state(self):
        return exports.state(table.load(self.tournament))

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self.state["standings"]}

    @property
    def paired(self):
        """The names in the latest round."""
        return {it[side] for it in self.state["rounds"][-1] for side in ("blue", "orange")} - {None}

    @property
    def matches(self):
        """The games being played, by board."""
        games = [it.game for it in self.tournament.pairings.filter(result="").order_by("board")]
        return [Match(it.room, it.blue.player_id, it.orange.player_id) for it in games]

    def entrant(self, player):
        return self.tournament.entrants.get(player=player)

    def start(self):
        organising.start(self.code)
        return self._move_on()

    def sweep(self):
        """In this process, which spares each round the start of another."""
        with patch.object(rounds, "find_pairs", pair_round):
            rounds.sweep()
        return self

    def play_round(self):
        """Blue wins every game. The sweep then pairs the next round, if there is no pause."""
        for match in self.matches:
            finish(match)
        return self._move_on()

    def _move_on(self):
        """A site that is running sweeps too, and may have claimed the pairing first."""
        self.sweep()
        wait_for(lambda: self.tournament.claimed_until is None, "the site to pair the round")
        return self


def finish(match, result="1-0"):
    match.begin()
    if result == "1/2-1/2":
        draw(match)
    else:
        commands.run(endings.resign, match.code, match.orange if result == "1-0" else match.blue, 1)
