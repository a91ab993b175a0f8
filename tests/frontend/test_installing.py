import pytest

from frontend import installing
from tests.support.history import account, browser_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "path", ["/manifest.webmanifest", "/service-worker.js", "/offline/", "/i18n.js"]
)
def test_what_browsers_keep_is_the_same_for_everyone_and_sets_no_cookie(client, path):
    response = client.get(path)
    assert (response.status_code, list(response.cookies)) == (200, [])
    assert browser_of(account("anna")).get(path).content == response.content


def test_the_worker_changes_with_a_file_that_it_keeps_but_not_with_the_language(
    client, monkeypatch
):
    before, read = client.get("/service-worker.js").text, installing._content
    assert client.get("/service-worker.js", headers={"Accept-Language": "es"}).text == before
    monkeypatch.setattr(installing, "_content", lambda name: read(name) + b" " * ("base" in name))
    assert client.get("/service-worker.js").text != before
