"""Choosing a language, and what the server says in it."""

import gzip
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from puzzles.models import Puzzle
from puzzles.services import catalogue_rows
from tests.puzzles.web.support import Tab, published
from tests.support.history import account, beat

pytestmark = pytest.mark.django_db


def speaking(language):
    return Client(headers={"Accept-Language": language})


def language_of(response):
    return re.search(r'<html lang="([^"]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("es-MX,es;q=0.9", "es"),
        ("pt", "pt-br"),
        ("pt-PT,pt;q=0.9,en;q=0.8", "pt-br"),
        ("de,es;q=0.5,en;q=0.4", "es"),
        ("de", "en"),
        ("", "en"),
        ("<;;q=x", "en"),
    ],
)
def test_the_browser_chooses(wanted, given):
    assert language_of(speaking(wanted).get("/")) == given


def test_the_switch_outranks_the_browser_lasts_and_leads_back():
    client = speaking("es")
    response = client.post("/language/", {"language": "pt-br", "next": "/leaderboard/?page=1"})
    assert response.url == "/leaderboard/?page=1"
    assert response.cookies["django_language"]["max-age"] > 365 * 24 * 3600
    assert "O primeiro lugar está vago" in client.get(response.url).text


def test_the_switch_takes_no_unknown_language_and_leads_to_no_other_site():
    client = speaking("es")
    response = client.post("/language/", {"language": "de", "next": "https://example.org/"})
    assert response.url == "/"
    assert language_of(client.get("/")) == "es"


@pytest.mark.parametrize("path", ["/", "/rules/", "/nowhere/", "/room/new/", "/admin/login/"])
def test_pages_of_every_kind_have_the_switch(path):
    page = Client().get(path, headers={"Accept": "text/html"}).text
    assert '<button name="language" value="pt-br" lang="pt-br">Português' in page


def test_a_forms_address_opened_in_a_browser_gets_a_page():
    response = speaking("es").get("/room/new/", headers={"Accept": "text/html"})
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "No se cambió nada" in response.text
    assert int(response["Content-Length"]) == len(response.content)


def test_the_scripts_catalogue_is_kept_only_under_its_own_language_and_version():
    address = re.search(r'src="(/i18n[^"]+)"', speaking("es").get("/").text)[1].replace(
        "&amp;", "&"
    )
    response = speaking("pt").get(address, headers={"Accept-Encoding": "gzip"})
    assert "Encierra a Azul" in gzip.decompress(response.content).decode()
    assert "immutable" in response["Cache-Control"]
    outdated = speaking("pt").get("/i18n.js?language=xx&version=0")
    assert ("Prende Azul" in outdated.text, outdated["Cache-Control"]) == (True, "public, no-cache")


def test_forms_and_records_are_refused_in_the_readers_language():
    client = speaking("pt")
    page = client.post("/accounts/signup/", {"username": "a b", "password1": "x", "password2": "y"})
    assert "De 2 a 20 letras" in page.text
    assert "Esta senha é curta demais" in page.text
    page = client.post("/games/import/", {"file": SimpleUploadedFile("a.txt", b"e2 e5")})
    assert "Lance 2, “e5”: O peão não chega a essa casa em um lance." in page.text


def test_the_rating_chart_has_no_decimal_commas():
    anna, ben = account("anna"), account("ben")
    beat(anna, ben, rated=True), beat(ben, anna, rated=True)
    charts = [
        re.search(r'(?s)<figure class="chart">.*?<figcaption', text)[0]
        for text in (speaking(language).get("/@anna/").text for language in ("en", "es"))
    ]
    assert charts[0] == charts[1]
    assert re.search(r'cy="\d+\.\d+%"', charts[1])


def test_shipped_texts_are_translated_until_staff_change_them():
    catalogue_rows.load_catalogue()
    page = speaking("es").get("/puzzles/play/kick-off/").text
    assert ("<h1>Saque inicial</h1>" in page, "Pon a Bo donde llega" in page) == (True, True)
    Puzzle.objects.filter(slug="kick-off").update(title="Use your head")
    page = speaking("es").get("/puzzles/play/kick-off/").text
    assert ("<h1>Use your head</h1>" in page, "Pon a Bo donde llega" in page) == (True, True)


def test_a_puzzle_of_the_staffs_own_stays_as_written_while_its_play_is_translated():
    tab = Tab(published(title="Kick-off"), speaking("es")).play(["pass Bo"])
    assert "<h1>Kick-off</h1>" in tab.page.text
    assert tab.frames[-1]["text"] == "Alex pasa a Bo."
