"""Today's code opens each release's database and backup, whole, and play goes on."""

import json
from dataclasses import dataclass
from datetime import timedelta
from zipfile import ZipFile

import pytest

from tests.release import seen
from tests.release.client import PATIENCE_WITH_MASTER, Attempt, Client, command, play, snapshot
from tests.release.compare import lost
from tests.release.corrections import uncorrected
from tests.release.release import RELEASES, Release, site_at
from tests.release.story import GOAL, LINE_UP
from tests.support.programs import wait_for
from tests.support.services import Postgres


@dataclass
class Opened:
    release: Release
    players: dict
    first_look: dict


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(
    scope="module",
    params=[
        (release, source, database)
        for release in RELEASES
        for source in ("database", "backup")
        for database in ("sqlite", "postgres")
    ],
    ids=lambda case: "-".join(map(str, case)),
)
def opened(request, tmp_path_factory):
    release, source, database = request.param
    url = ""
    if database == "postgres":
        url = request.getfixturevalue("postgres").create_database(f"{release}_{source}")
    site = site_at(release.moment, tmp_path_factory.mktemp("release"), DATABASE_URL=url)
    (release.put_database if source == "database" else release.put_backup)(site)
    with site:
        players = release.players(site)
        yield Opened(release, players, seen.look(release, players))


def test_everyone_sees_what_they_saw(opened):
    losses = uncorrected(opened.release, lost(opened.release.read("seen"), opened.first_look))
    assert not losses, "\n".join(losses)


def test_every_unfinished_game_is_played_on(opened):
    play_on(opened.release, opened.players)


def test_invitations_challenges_and_rematch_offers_are_accepted(opened):
    rooms, players = opened.release.contents["rooms"], opened.players
    for label, name in {"invitation": "jo", "challenge, open": "ben"}.items():
        room = rooms[label]["path"]
        players[name].submit(f"{room}join/")
        play(room, players[rooms[label]["players"][0]], players[name], "e2 e8")
    command(players["hana"], room := rooms["rematch offered"]["path"], "offer_rematch")
    play(room, players["hana"], players["dan"], "e2 e8", game=2)


def test_puzzle_attempts_are_played_on(opened):
    attempts = opened.release.contents["attempts"]
    for each in attempts:
        attempt = Attempt.on_page(opened.players[each["player"]], each["page"])
        assert attempt.play(each["rest"]).is_goal, each
    assert attempts


def test_past_dailies_and_streaks_carry_over(opened):
    """Ann scored yesterday and today, and Cleo only yesterday."""
    ann, cleo = opened.players["ann"], opened.players["cleo"]
    assert "2 days in a row" in ann.get("/puzzles/").text
    yesterday = f"/puzzles/daily/{opened.release.moment.date() - timedelta(days=1)}/"
    assert yesterday in cleo.get("/puzzles/daily/archive/").text
    assert "Goal at par" in cleo.get(f"{yesterday}result/").text
    for page, streak in ((yesterday, "1 day"), ("/puzzles/daily/", "2 days")):
        assert Attempt.on_page(cleo, page).play(GOAL, **LINE_UP).is_goal
        assert f"{streak} in a row" in cleo.get("/puzzles/").text


def test_what_the_site_owed_is_done(opened):
    owed = opened.release.contents["owed"]
    player = opened.players[owed["player"]]
    assert snapshot(player, owed["move"], ply=2)["game"]["ply"] == 2
    progress = f"{owed['review']}review/progress/"
    wait_for(
        lambda: player.get(progress).json["status"] == "done", "the review", PATIENCE_WITH_MASTER
    )


def test_a_newcomer_finds_every_id_counter_in_step(opened):
    ann = opened.players["ann"]
    newcomer = Client(ann.site).sign_up("newcomer")
    newcomer.submit("/friends/ann/request/")
    newcomer.submit("/games/import/", text="e2")
    play(room := newcomer.new_room("online", ann, rated="on"), newcomer, ann, "e2 e8")
    command(ann, room, "resign")
    Attempt.on_page(newcomer, "/puzzles/play/kick-off/").play([], Bo="D4")
    data = seen.download(newcomer)
    kinds = ("people", "imported_games", "games", "rating_changes", "puzzle_attempts")
    assert [len(data[kind]) for kind in kinds] == [1] * len(kinds)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_ten_years_on_passwords_work_and_no_game_has_expired(release, tmp_path):
    """Sessions and invitations have expired. No clock has run while the site was down."""
    site = site_at(release.moment + timedelta(days=3653), tmp_path)
    release.put_database(site)
    with site:
        players, invitation = release.players(site), release.contents["rooms"]["invitation"]
        wait_for(lambda: Client(site).get(invitation["path"]).status == 404, "the expiry sweep")
        for name in release.contents["accounts"]:
            players[name].sign_in(name)
        games = {
            key: each for key, each in release.read("seen")["anyone"].items() if "game:" in key
        }
        assert lost(games, seen.records(release, Client(site))) == []
        play_on(release, players, but={"untouched"})


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_saved_data_has_rows_in_every_table(release):
    with ZipFile(release.folder / "backup.zip") as backup:
        tables = json.loads(backup.read("manifest.json"))["tables"]
    empty = {name for name, table in tables.items() if not table["rows"]}
    assert empty == {"account_emailaddress", "account_emailconfirmation"}  # allauth's, never used


def play_on(release, players, but=()):
    """Two moves in each, which Master answers where it plays, and then to an end."""
    then, played = release.read("seen"), set()
    for label, room in release.contents["rooms"].items():
        views = {name: then[name][f"room: {label}"] for name in room["players"]}
        game = next(iter(views.values()))["snapshot"]["game"]
        if game is None or game["ending"] or label in but:
            continue
        at = {
            seat: players[name] for name, view in views.items() for seat in view["hello"]["seats"]
        }
        path, someone, moves = room["path"], next(iter(at.values())), list(game["moves"])
        for ply in (game["ply"], game["ply"] + 1):
            now = snapshot(someone, path, ply)["game"]
            if mover := at.get(game["seats"][("blue", "orange")[ply % 2]]):
                with mover.socket(path) as socket:
                    socket.do("move", game=game["number"], ply=ply, move=now["pawn_moves"][0])
        now = snapshot(someone, path, game["ply"] + 2)["game"]
        assert (now["moves"][:-2], now["ending"]) == (moves, None), label
        command(someone, path, "resign", game["number"])
        assert now["moves"][-1] in someone.get(f"/game/{game['code']}/record.txt").text
        played.add(views[room["players"][0]]["snapshot"]["room"]["mode"])
    assert played == {"online", "computer", "local"}
