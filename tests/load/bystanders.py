"""One visitor asks for far too much, in each way that there is, while other rooms play on."""

import asyncio
import json
import sqlite3
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from urllib.error import HTTPError

import psutil

from games.records import Record, write_records
from puzzles import catalogue, rules
from tests.load.common import in_site, latency_figures, say
from tests.load.crowd import ask_master, connected, lines_of, play_at_rate, running, script
from tests.support.services import full_stack, worker
from tests.support.site import Site
from tests.support.visitor import Visitor

SECONDS, MOVES_A_SECOND = 10, 50
HOARD = 5000
PASSWORD = "over the wall"


async def many_games(site, play):
    """One player keeps 40 games waiting for Master. Another plays one."""
    replies = []

    async def keep_asking(games, times):
        """Master soon wins a game, and the next one then takes its place."""
        for game in games:
            async with connected(site.port, [game]) as (room,):
                (line,) = room.lines
                while line.game["pawn_moves"]:
                    sent, answered = await ask_master(line)
                    times.append(answered - sent)
        raise AssertionError("the games ran out")

    greedy = in_site(site, "games_of_one_player(400)")
    others = in_site(site, "games_of_one_player(40)")
    async with running(keep_asking(greedy[first::40], []) for first in range(40)):
        await asyncio.sleep(0.5)
        async with running([keep_asking(others, replies)]):
            await play()
    return latency_figures("reply", replies)


async def many_reviews(site, play):
    """Twenty reviews of 1,000 moves. Then another player asks for one of 60."""

    def ask(visitor, moves):
        game = visitor.post("/games/import/", text=" ".join(moves))
        visitor.post(f"{game}review/start/")
        return lambda: json.loads(visitor.get(f"{game}review/progress/"))["status"]

    def ask_for_all():
        greedy, steps = Visitor(site.url), ["d1", "d9", "e1", "e9"]
        walls = [f"{file}{rank}h" for file in "ah" for rank in range(2, 8)]
        openings = [[a, b] for a in walls[:4] for b in walls[6:11]]
        return [ask(greedy, [*opening, *islice(cycle(steps), 998)]) for opening in openings]

    def wait_for_one(greedy):
        started, status = time.monotonic(), ask(Visitor(site.url), script(0))
        while status() != "done":
            time.sleep(0.4)
        waited = round(time.monotonic() - started, 1)
        return {"wait_s": waited, "done_before": sum(each() == "done" for each in greedy)}

    greedy = await asyncio.to_thread(ask_for_all)
    figures, _ = await asyncio.gather(asyncio.to_thread(wait_for_one, greedy), play())
    return figures


async def deletion(site, play):
    """An account with 5,000 rooms, half of them with an unfinished game."""
    (visitor,) = await asyncio.to_thread(hoarders, site, 1)
    await asyncio.to_thread(sign_up, visitor, "leaver")

    def delete():
        started = time.monotonic()
        assert visitor.post("/accounts/delete/", password=PASSWORD) == "/"
        return started, time.monotonic()

    (started, closed), _ = await asyncio.gather(asyncio.to_thread(delete), play())
    await asyncio.to_thread(in_site, site, "wait_for_deletions()")
    return {
        "closed_ms": round(1000 * (closed - started)),
        "erased_s": round(time.monotonic() - started),
    }


async def merges(site, play):
    """Guests with 5,000 rooms each sign up, one a second."""
    guests = await asyncio.to_thread(hoarders, site, SECONDS)

    async def sign_all_up():
        for number, guest in enumerate(guests):
            signing_up = asyncio.to_thread(sign_up, guest, f"hoarder{number}")
            await asyncio.gather(signing_up, asyncio.sleep(1))

    await asyncio.gather(sign_all_up(), play())
    return {}


async def puzzle_imports(site, play):
    """Staff import 2,000 puzzles, and then replace them all, again and again."""
    staff, times = await asyncio.to_thread(Visitor, site.url), []
    await asyncio.to_thread(sign_up, staff, "boss")
    await asyncio.to_thread(in_site, site, "promote('boss')")
    shipped = [rules.to_data(entry.puzzle) for entry in catalogue.entries()]
    files = [
        json.dumps(
            [
                {**shipped[(n + turn) % len(shipped)], "slug": f"imported-{turn // 2}-{n}"}
                for n in range(2000)
            ]
        )
        for turn in range(SECONDS)
    ]

    def import_one():
        started = time.monotonic()
        path = staff.upload("/admin/puzzles/puzzle/import/", "file", files.pop(), replace="on")
        assert path == "/admin/puzzles/puzzle/", "the import was refused"
        times.append(time.monotonic() - started)

    await again_and_again(import_one, play)
    return {"imports": len(times), "import_max_s": round(max(times), 1)}


async def game_imports(site, play):
    """A file of 1,000 games and nearly 2 MB. Then another player imports one of 30."""
    moves = list(islice(cycle(["d1", "d9", "e1", "e9"]), 380))
    records = [Record(tuple(moves), {"Round": str(n)}) for n in range(1000)]

    def send(games):
        visitor, started = Visitor(site.url), time.monotonic()
        path = visitor.upload("/games/import/", "file", "".join(write_records(records[:games])))
        return visitor, path, started

    def wait_for(games, visitor, path, started):
        while f"Imported: {games} of {games}." not in visitor.get(path):
            time.sleep(0.5)
        return round(time.monotonic() - started, 1)

    def both():
        large = send(1000)
        request = round(time.monotonic() - large[2], 1)
        small = wait_for(30, *send(30))
        return {"request_s": request, "other_s": small, "import_s": wait_for(1000, *large)}

    figures, _ = await asyncio.gather(asyncio.to_thread(both), play())
    return figures


async def downloads(site, play):
    """An account with 5,000 games of 60 moves downloads its data again and again."""
    (visitor,) = await asyncio.to_thread(hoarders, site, 1, 60)
    await asyncio.to_thread(sign_up, visitor, "keeper")
    server, times, memory = psutil.Process(site.server.child.pid), [], []

    def download():
        started = time.monotonic()
        try:
            assert visitor.get("/accounts/data/").count('"moves"') == HOARD
            times.append(time.monotonic() - started)
        except HTTPError as refusal:
            if refusal.code != 429:
                raise

    async def watch_memory():
        while True:
            memory.append(server.memory_info().rss)
            await asyncio.sleep(0.05)

    async with running([watch_memory()]):
        await again_and_again(download, play)
    return {
        "served": len(times),
        "download_max_s": round(max(times), 1),
        "growth_mb": round((max(memory) - memory[0]) / 2**20),
    }


SCENARIOS = [many_games, many_reviews, deletion, merges, puzzle_imports, game_imports, downloads]


def hoarders(site, number, plies=4):
    visitors = [Visitor(site.url) for _ in range(number)]
    tokens = [visitor.cookies["wallpass_browser"] for visitor in visitors]
    in_site(site, f"hoards({tokens}, {HOARD}, {plies})")
    return visitors


def sign_up(visitor, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post("/accounts/signup/", **fields) == "/"


async def again_and_again(action, play):
    playing = asyncio.create_task(play())
    while not playing.done():
        await asyncio.to_thread(action)
    await playing


@contextmanager
def lock_watched(file, spells):
    """Adds to `spells` the seconds of each spell in which SQLite's write lock was never free."""
    is_done = threading.Event()

    def watch():
        with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as database:
            free_at = time.perf_counter()
            while not is_done.wait(0.005):
                try:
                    database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                except sqlite3.OperationalError:
                    spells.append(time.perf_counter() - free_at)
                else:
                    free_at = time.perf_counter()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        is_done.set()
        watcher.join()


@contextmanager
def site_on(database, folder):
    environment = {"WALLPASS_MASTER_THINK_MS": "1000"}
    with ExitStack() as stack:
        if database == "sqlite":
            yield stack.enter_context(Site(folder, **environment))
            return
        site = stack.enter_context(full_stack(folder, durable=True, **environment))
        for queue, slots in {"master": 2, "reviews": 1, "hints": 2, "puzzles": 1}.items():
            stack.enter_context(worker(site, queue, slots))
        yield site


async def measure(scenario, database, folder):
    """Each scenario has a new site, since some leave work behind."""
    name, figures, spells = f"{database}_{scenario.__name__}", {}, []
    say(f"Bystanders, {name}")
    (folder := folder / name).mkdir()
    with site_on(database, folder) as site:
        async with connected(site.port, in_site(site, "rooms(1, 'computer')")) as (game,):
            await ask_master(game.lines[0])  # The engine is loaded.
        async with (
            connected(site.port, in_site(site, "rooms(100)")) as rooms,
            running(line.ping_for_ever() for line in lines_of(rooms)),
        ):

            async def play():
                with ExitStack() as stack:
                    if database == "sqlite":
                        file = folder / "data" / "wallpass.sqlite3"
                        stack.enter_context(lock_watched(file, spells))
                    latencies = await play_at_rate(rooms, MOVES_A_SECOND, SECONDS)
                figures.update(latency_figures("move", latencies))

            figures.update(await scenario(site, play))
    if spells:
        figures["lock_max_ms"] = round(1000 * max(spells))
    say(str(figures))
    return {f"{name}_{key}": value for key, value in figures.items()}
