"""Asks for each page through Django's whole stack, and counts the time and the queries."""

import statistics
import time
from dataclasses import dataclass

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from config.page_bench.population import REGULAR, RIVAL
from games.rules import Side
from rooms.accounts.models import Player, User
from rooms.models import Game, Mode
from rooms.services import listing

TARGET_MS = 100
_LAST = "?page=1000000"  # a number past the end gives the last page


@dataclass(frozen=True)
class Page:
    name: str
    path: str
    visitor: str = REGULAR

    def client(self) -> Client:
        client = Client(headers={"host": "localhost"})
        client.force_login(User.objects.get(username=self.visitor))
        return client

    def fetch(self, client: Client) -> float:
        """The milliseconds that one request takes."""
        start = time.perf_counter()
        status = client.get(self.path).status_code
        if status != 200:
            raise RuntimeError(f"{self.path} answered {status}")
        return 1000 * (time.perf_counter() - start)

    def queries(self, client: Client) -> int:
        with CaptureQueriesContext(connection) as queries:
            self.fetch(client)
        return len(queries)


def pages() -> list[Page]:
    regular = Player.objects.get(user__username=REGULAR)
    finished = Game.objects.exclude(ending="").filter(room__seats__player=regular)
    rated, longest = finished.filter(room__rated=True)[0], finished.filter(room__mode=Mode.LOCAL)[0]
    lost = finished.filter(room__mode=Mode.COMPUTER, winner=Side.ORANGE).latest("ended_at")
    invitation = listing.invitations(regular)[0].get_absolute_url()
    profile = reverse("profile", args=[REGULAR])
    return [
        Page("Main screen", reverse("home")),
        Page(
            "Room",
            Game.objects.get(pk=listing.unfinished_games(regular)[0]).room.get_absolute_url(),
        ),
        Page("Room, with its QR code", invitation),
        Page("Invitation", invitation, RIVAL),
        Page("Account", reverse("account")),
        Page("Friends", reverse("friends")),
        Page("Search", reverse("friends") + "?q=player1"),
        Page("Search, no match", reverse("friends") + "?q=nobody"),
        Page("Quick match", reverse("quick-match")),
        Page("Leaderboard", reverse("leaderboard")),
        Page("Leaderboard, last page", reverse("leaderboard") + _LAST),
        Page("Profile", profile, RIVAL),
        Page("Profile, last page", profile + _LAST, RIVAL),
        Page("My games", reverse("my-games")),
        Page("My games, last page", reverse("my-games") + _LAST),
        Page("Imported games", reverse("imported-games")),
        Page("Import form", reverse("import-game")),
        Page("Practice", reverse("practice")),
        Page("Next step after a loss", reverse("next-step", args=[lost.code])),
        Page("Replay", reverse("replay", args=[rated.code])),
        Page("Replay, 999 moves", reverse("replay", args=[longest.code])),
    ]


def report(requests: int, only: str) -> bool:
    """Print a table, and say whether every page's 95th percentile is under the target."""
    print(f"{Game.objects.count():,} games, {User.objects.count():,} accounts\n")
    print(f"{'Page':26}{'Queries':>8}{'Median ms':>11}{'95% ms':>8}{'Worst ms':>10}")
    slow = []
    for page in (page for page in pages() if only.lower() in page.name.lower()):
        client = page.client()
        queries = page.queries(client)  # untimed, as it also compiles the page's templates
        times = sorted(page.fetch(client) for _request in range(requests))
        median, high = statistics.median(times), times[int(0.95 * requests)]
        print(f"{page.name:26}{queries:8}{median:11.1f}{high:8.1f}{times[-1]:10.1f}")
        if high >= TARGET_MS:
            slow.append(page.name)
    if slow:
        print(f"\nOver {TARGET_MS} ms: {'; '.join(slow)}")
    return not slow
