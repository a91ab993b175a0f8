import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from games.records import Record
from rooms.accounts import merging, steps
from rooms.archive.models import ImportedGame
from rooms.archive.services import importing
from rooms.common import limits
from tests.support.history import browser_of
from tests.support.records import BLUE_WINS

pytestmark = pytest.mark.django_db

LIMIT = 2 * 1024 * 1024


@pytest.fixture
def client(client):
    """A browser that has opened the form, and so has its token."""
    client.get(reverse("import-game"))
    return client


def paste(client, text):
    return client.post(reverse("import-game"), {"text": text})


def upload(client, text, encoding="utf-8"):
    file = SimpleUploadedFile("game.txt", text.encode(encoding))
    return client.post(reverse("import-game"), {"file": file})


@pytest.mark.parametrize("send", [paste, upload, lambda *both: upload(*both, "utf-16")])
def test_a_record_gets_a_link_that_anyone_can_follow(client, send):
    text = '\ufeff\r\nCup final\r\n[Blue "Zoë"]\r\n\r\n1) E2;\t1... e8,2. HE3 hh3\r\n0-1\r\n'
    replay = Client().get(send(client, text).url).context["replay"]
    assert replay.record == Record(("e2", "e8", "e3h", "h3h"), {"Blue": "Zoë"}, "Cup final", "0-1")
    assert "Cup final" in client.get(reverse("imported-games")).text
    assert "Cup final" not in Client().get(reverse("imported-games")).text


def test_the_board_gives_the_result_of_a_game_played_out(client):
    paste(client, " ".join(BLUE_WINS))
    assert ImportedGame.objects.get().result == "1-0"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n1. e2 e8\n2. he3 ve3", "Move 4, “ve3”: That wall crosses another."),
        ("1. e2 e8\n2. e3 e5", "that is Orange&#x27;s move 2."),
        ("e2 </textarea>", "Move 2, “&lt;/textarea&gt;”"),
        ("e2 100%s", "Move 2, “100%s”"),
        (" ".join(BLUE_WINS) + " 0-1", "gives the result as 0-1, but its moves end 1-0"),
        ("", "no moves"),
        ('[Blue "Ann"]', "no moves"),
        ("e2 \0", "Null characters"),
    ],
)
def test_a_bad_record_is_refused_and_its_text_kept(client, text, words):
    response = paste(client, text)
    assert response.status_code == 400
    assert words in response.text
    assert response.context["text"] == text
    assert response.text.count("</textarea>") == 1
    assert not ImportedGame.objects.exists()


@pytest.mark.parametrize("text", ["", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\xff"])
def test_a_file_that_is_no_record_is_refused(client, text):
    assert upload(client, text, "latin-1").status_code == 400


@pytest.mark.parametrize("send", [paste, upload])
def test_the_limits_are_2_mb_for_a_file_and_100_kb_for_a_game(client, send):
    assert send(client, "e2".ljust(LIMIT)).status_code == 302
    assert "over 2 MB" in send(client, "e2 e8".ljust(LIMIT + 1)).context["error"]
    for size in (101, 300):
        assert "over 100 KB" in send(client, f"e2 {{{'x' * 1024 * size}}}").context["error"]
    assert ImportedGame.objects.count() == 1


@pytest.mark.parametrize("send", [paste, upload])
def test_a_record_past_djangos_own_limit_is_refused_as_clearly(send):
    client = Client(enforce_csrf_checks=True)
    client.get(reverse("import-game"))
    response = send(client, "e2 " * 2_000_000)
    assert response.status_code == 413
    assert "over 2 MB" in response.context["error"]


def test_importing_needs_the_csrf_token():
    assert paste(Client(enforce_csrf_checks=True), "e2").status_code == 403


def test_names_and_titles_stay_text(client):
    link = upload(client, 'A <i>x</i>\0 game\n[Blue "</script><i>x</i>\u202e"]\ne2').url
    assert ImportedGame.objects.get().tags == {"Blue": "</script><i>x</i>"}
    for path in (link, reverse("imported-games")):
        page = client.get(path).text
        assert "<i>x" not in page
        assert "A &lt;i&gt;x&lt;/i&gt; game" in page


def test_sending_a_record_twice_keeps_one_link(client):
    assert paste(client, "e2 e8").url == paste(client, "1. E2 E8").url
    assert paste(client, "e2 e8").url != paste(client, '[Blue "Ann"]\ne2 e8').url


def test_only_the_owner_can_delete_an_import(client, ann, bob):
    game = importing.store(ann, Record(("e2",)))
    path = reverse("delete-import", args=[game.code])
    assert [visitor.post(path).status_code for visitor in (client, browser_of(bob))] == [404, 404]
    assert browser_of(ann).get(path).status_code == 405
    assert browser_of(ann).post(path).status_code == 302
    assert client.get(game.get_absolute_url()).status_code == 404


def test_imports_follow_a_guest_into_the_account_and_leave_with_it(client, ann):
    paste(client, "e2 e8")
    merging.merge(ImportedGame.objects.get().owner, ann)
    parts = [part(ann) for part in steps.download_parts]
    games = next(part["imported_games"] for part in parts if "imported_games" in part)
    assert [game["record"] for game in games] == ["1. e2 e8\n"]
    steps.player_erasing.run(ann)
    assert not ImportedGame.objects.exists()


def preview(client, text, **fields):
    return client.post(reverse("import-preview"), {"text": text, **fields})


def test_the_preview_shows_the_final_board_and_saves_nothing(client):
    response = preview(client, '[White "<b>Ann"] [Black "Bob"] [Event "Cup"]\ne2 e8 d4h {why}')
    (game,) = response.context["preview"].games
    assert (game.picture.pawns, game.picture.walls) == (("e2", "e8"), {"d4h": "blue"})
    for words in ("&lt;b&gt;Ann v Bob", "Cup", "3 moves", "With notes"):
        assert words in response.text
    assert "Move 3, “e4”" in preview(client, "e2 e8 e4").text
    assert not ImportedGame.objects.exists()


def test_the_preview_offers_the_other_reading_and_the_choice_is_saved(client):
    choices = preview(client, "e2 e8 d4h").context["preview"].choices
    assert [(value, chosen) for value, _, chosen in choices] == [
        ("standard", True),
        ("upper_left", False),
    ]
    assert not preview(client, "e2 e8").context["preview"].choices
    client.post(reverse("import-game"), {"text": "e2 e8 d4h", "convention": "upper_left"})
    assert ImportedGame.objects.get().moves == "e2 e8 d3h"


def test_a_convention_that_was_picked_unasked_is_named_before_and_after_saving(client):
    words = "Read under another convention: The first player starts on e9."
    assert words in preview(client, "e8 e2").text
    assert words in client.get(paste(client, "e8 e2").url).text


def test_notes_are_stored_as_text_and_make_another_game(client):
    link = upload(client, "e2! {<i>x</i>\u202e} (d1 d9) e8").url
    assert client.get(f"{link}record.txt").text == "1. e2! {<i>x</i>} (1. d1 d9) e8\n"
    assert "<i>x" not in client.get(link).text
    assert paste(client, "e2 e8").url != link


def test_a_replay_shows_other_sites_names_and_no_ending_that_the_moves_deny(client):
    tags = '[Player1 "Ann"] [Player2 "Bob"] [Event "Cup"] [Date "2026.01.02"] [Ending "goal"]'
    page = client.get(paste(client, f"{tags} e2 e8 1-0").url)
    assert (page.context["names"], page.context["replay"].ending) == (["Ann", "Bob"], "")
    assert "Cup · 2026.01.02" in page.text
    assert "Ending" not in page.context["record"]


def test_reading_is_limited_by_its_size(client):
    paste(client, "e2")
    key = f"reading:{ImportedGame.objects.get().owner_id}"
    limits.count(key, limits.READING.per_player, amount=limits.READING.per_player - 50)
    assert paste(client, "e2 e8").status_code == 302
    refused = paste(client, f"e2 {{{'x' * 90_000}}}")
    assert (refused.status_code, refused.context["text"][:4]) == (429, "e2 {")
