"""What each player sees of a release's data, without what changes from moment to moment."""

import re
from html import unescape

from tests.release.client import Client

_REGULARS = ["ann", "ben", "cleo", "gil", "hana"]
_PAGES = ["/games/", "/games/imported/", "/puzzles/"]
_LINK = re.compile(r'<a\b[^>]*href="(/(?:game/|room/|@|puzzles/play/)[^"]*)"[^>]*>(.*?)</a>', re.S)
# A page's layout and wording are free to change. These carry its data.
_FACTS = re.compile(r"(?:Best |Par |\B[+\u2212])\d+|Won|Drawn|Lost|Practice|Hinted|Revised")


def look(release, players):
    """Hana signs up at the end, because only an account can download what it has."""
    contents, anyone = release.contents, Client(players["ann"].site)
    seen = {name: _own_pages(players[name]) if name in _REGULARS else {} for name in players}
    for name in contents["accounts"]:
        seen[name] |= _account(players[name])
    for label, room in contents["rooms"].items():
        for name in room["players"]:
            seen[name][f"room: {label}"] = _room(players[name], room["path"])
    seen["boss"] |= _admin(players["boss"])
    seen["dan"]["admin"] = {
        page: players["dan"].get(f"/admin/{page}").status
        for page in ("puzzles/puzzle/add/", "puzzles/puzzle/export/", "accounts/user/")
    }
    seen["anyone"] = {
        **records(release, anyone),
        "opinion": anyone.post_json("/review/opinion/", moves=contents["opinion"]).json,
        "/leaderboard/": _page(anyone, "/leaderboard/"),
        **{
            f"/@{name}/": _page(anyone, f"/@{name}/")
            for name in [*contents["accounts"], "eve", "gone-quiet"]
        },
    }
    seen["hana"]["download"] = download(players["hana"].sign_up("hana")) | {"account": {}}
    return seen


def records(release, client):
    """Each lasting link, with its record and its review."""
    seen = {}
    for label, game in release.contents["games"].items():
        record = client.get(f"{game}record.txt").text
        seen[f"game: {label}"] = {
            "replay": client.get(game).status,
            "tags": dict(re.findall(r'^\[(\w+) "(.*)"\]$', record, re.M)),
            "moves": record.split("\n\n")[-1],
            "review": client.get(f"{game}review/progress/").json,
        }
    return seen


def download(client):
    """Lists that come in no promised order become objects."""
    data = client.get("/accounts/data/").json
    data["people"] = {each["username"]: each for each in data["people"]}
    data["puzzle_scores"] = {
        "{puzzle} {version}".format(**each): each for each in data["puzzle_scores"]
    }
    return data


def _own_pages(client):
    home = client.get("/").text
    preferences = dict(re.findall(r'data-(theme|sound)="(\w+)"', home))
    return {"preferences": preferences, **{path: _page(client, path) for path in _PAGES}}


def _account(client):
    with client.socket("/site/") as socket:
        state = socket.until("state")
    return {
        "site socket": {**state, "turns": sorted(state.get("turns", ()))},
        "download": download(client),
        "/friends/": _page(client, "/friends/"),
    }


def _room(client, path):
    with client.socket(path) as socket:
        hello, snapshot = socket.until("hello"), socket.until("snapshot")
    if snapshot["type"] != "snapshot":
        return hello  # an error
    del snapshot["version"]
    for seat in snapshot["seats"]:
        del seat["away_ms"]
    if game := snapshot["game"]:
        del game["turn_ms"]
        if game["clock"] and game["clock"]["running"]:
            game["clock"][game["turn"]] = game["clock"][game["turn"]] > 0
    return {"hello": hello, "snapshot": snapshot}


def _admin(client):
    puzzles = client.get("/admin/puzzles/puzzle/export/").json
    listed = _rows(client.get("/admin/puzzles/puzzle/?all=").text)
    shipped = {"kick-off", "only-once", "use-your-head"}
    own = [each for each in puzzles if each["slug"].startswith("own-") or each["slug"] in shipped]
    return {
        "puzzles": {each["slug"]: each for each in own},
        "slugs": {each["slug"]: True for each in puzzles},
        "deleted puzzle": client.get("/puzzles/play/sidestep/").status,
        "unpublished puzzle": client.get("/puzzles/play/use-your-head/").status,
        "puzzle list": {each["title"]: listed.get(each["title"]) for each in own},
        "dailies": _rows(client.get("/admin/puzzles/daily/").text),
        "history": "Added." in client.get("/admin/auth/group/1/history/").text,
    }


def _page(client, path):
    answer = client.get(path)
    links = {}
    for page in _with_other_levels(client, path, answer.text):
        for href, inner in _LINK.findall(page):
            links.setdefault(href, {}).update(dict.fromkeys(_FACTS.findall(_text(inner)), True))
    if path == "/puzzles/":  # The catalogue is the same for everyone.
        links = {href: facts for href, facts in links.items() if len(facts) > 1 or "own-" in href}
    return {"status": answer.status, "links": links, "rows": _rows(answer.text)}


def _with_other_levels(client, path, first):
    """The list of puzzles shows one page of one level, and links to the others."""
    pages, unread = {"": first}, [first]
    while unread:
        for query in re.findall(r'href="(\?level=[^"#]*)', unread.pop()):
            if query not in pages:
                pages[query] = client.get(path + unescape(query)).text
                unread.append(pages[query])
    return pages.values()


def _rows(page):
    """The numbers in each row of a page's tables, under the row's heading."""
    rows = {}
    for row in re.findall(r"<tr\b.*?</tr>", page, re.S):
        heading, cells = (
            re.search(r"<th\b.*?</th>", row, re.S),
            re.findall(r"<td\b.*?</td>", row, re.S),
        )
        if heading and (numbers := re.findall(r"\d+", _text(" ".join(cells)))):
            rows[_text(heading[0])] = {f"#{place}": each for place, each in enumerate(numbers, 1)}
    return rows


def _text(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())
