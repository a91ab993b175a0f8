import json
import re
import sys
from datetime import date

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.days import today
from puzzles.models import Daily, Job, Puzzle, Score
from puzzles.services import daily, schedule, worker
from rooms.accounts.models import User
from tests.puzzles.web.support import (
    LONG_LINE,
    PAR_LINE,
    Tab,
    admin_url,
    draft,
    prove,
    remove_defenders,
    trap,
    work_off,
)


def save(client, puzzle=None, teams=None, **fields):
    url = admin_url("puzzle_change", puzzle.pk) if puzzle else admin_url("puzzle_add")
    form = {"title": "The trap", "slug": "trap", "order": 5, "teams": json.dumps(teams or trap())}
    based_on = puzzle.latest_id if puzzle else ""
    return client.post(url, {**form, "based_on": based_on, **fields}, follow=True)


def take_step(client, puzzle, step, **fields):
    form = {"version": puzzle.latest_id, **fields}
    return client.post(admin_url("take_step", puzzle.pk, step), form, follow=True)


def act_on(client, action, *puzzles):
    form = {"action": action, "_selected_action": [puzzle.pk for puzzle in puzzles]}
    return client.post(admin_url("puzzle_changelist"), form, follow=True)


def test_saving_queues_the_solver_and_the_page_then_shows_its_findings(admin_client):
    assert "Solving…" in save(admin_client).text
    work_off("puzzles")
    page = admin_client.get(admin_url("puzzle_change", Puzzle.objects.get().pk))
    for words in ("Par 4, proven.", "1 optimal line.", "Cam shoots at C.", "Not met"):
        assert words in page.text
    assert len(page.context["panel"]["points"]) == 5


def test_an_invalid_save_keeps_what_was_typed_and_places_each_message(admin_client):
    teams = trap()
    teams["attackers"][1] |= {"name": "Bo Bo", "badges": ["header"]}
    teams["defenders"].pop()
    form = save(admin_client, teams=teams, hint="Two\x0blines").context["adminform"].form
    data = form.editor_data()
    assert data["teams"] == teams
    assert [it["path"] for it in data["problems"]] == [
        ("attackers", 1, "name"),
        ("attackers", 1, "badges"),
    ]
    assert "one line" in form.errors["hint"][0]
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize("teams", ["", "[" * 9000, "\0", '{"attackers": 1}'], ids="1234")
def test_teams_that_no_editor_sent_are_an_error(admin_client, teams):
    form = {"title": "T", "slug": "t", "order": 1, "teams": teams}
    assert "The editor sent no teams" in admin_client.post(admin_url("puzzle_add"), form).text


def test_a_new_title_makes_no_new_version(admin_client, puzzle):
    save(admin_client, puzzle, title="<b>Bold")
    puzzle.refresh_from_db()
    assert (puzzle.title, puzzle.versions.count(), puzzle.live) == ("<b>Bold", 1, puzzle.latest)
    for name, arguments in (("puzzle_changelist", []), ("puzzle_change", [puzzle.pk])):
        assert "<b>Bold" not in admin_client.get(admin_url(name, *arguments)).text


def test_two_authors_do_not_overwrite_each_other_unawares(admin_client, puzzle):
    remove_defenders(Puzzle.objects.get())
    assert "Someone else has changed" in save(admin_client, puzzle).text
    prove(Puzzle.objects.get())
    assert "changed since you saw them" in take_step(admin_client, puzzle, "publish").text
    assert Puzzle.objects.get().live.number == 1


def open_editor(client, puzzle):
    page = client.get(admin_url("puzzle_change", puzzle.pk))
    return page.context["adminform"].form.signed_snapshot()


def test_a_stale_save_is_refused_shows_what_changed_and_keeps_what_was_typed(admin_client, puzzle):
    seen = open_editor(admin_client, puzzle)
    theirs = trap(goalkeeper={"square": "E1", "covers": ["L"]})
    for _press in range(2):
        first = save(admin_client, puzzle, theirs, seen=seen, title="<Theirs>", order=1000)
        assert "Someone else" not in first.text
    refused = save(admin_client, puzzle, seen=seen, hint="Mine")
    form = refused.context["adminform"].form
    assert [(it.what, it.was, it.now) for it in form.others_changes] == [
        ("Title", "The trap", "<Theirs>"),
        ("Goalkeeper: Square", "C1", "E1"),
    ]
    assert "<td>&lt;Theirs&gt;</td>" in refused.text
    assert (form["hint"].value(), form.editor_data()["teams"]) == ("Mine", trap())
    assert Puzzle.objects.values_list("title", "hint").get() == ("<Theirs>", "")
    save(admin_client, puzzle, seen=form.signed_snapshot(), hint="Mine")
    assert Puzzle.objects.values_list("title", "hint").get() == ("The trap", "Mine")


def test_a_change_to_no_team_makes_a_save_stale_too(admin_client, puzzle):
    seen = open_editor(admin_client, puzzle)
    save(admin_client, puzzle, seen=seen, daily_only="on")
    assert "Someone else has changed" in save(admin_client, puzzle, seen=seen, title="Mine").text


def test_a_title_that_is_saved_with_new_teams_goes_live_with_them(admin_client, puzzle):
    save(admin_client, puzzle, trap(defenders=[]), title="Open goal")
    assert "Open goal" not in Tab(puzzle).page.text


@pytest.mark.parametrize("from_the_list", [False, True])
def test_unpublishing_names_the_days_that_it_frees_and_asks_first(
    admin_client, puzzle, from_the_list
):
    def confirm(page):
        fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        return admin_client.post(
            page.request["PATH_INFO"],
            {name: [v for n, v in fields if n == name] for name, _ in fields},
        )

    schedule.add(puzzle, date(2099, 1, 2))
    asked = (
        act_on(admin_client, "unpublish", puzzle)
        if from_the_list
        else take_step(admin_client, puzzle, "unpublish")
    )
    assert "2099-01-02: The trap" in asked.text
    schedule.add(puzzle, date(2099, 1, 3))
    asked_again = confirm(asked)
    assert "2099-01-03: The trap" in asked_again.text
    assert (Puzzle.objects.get().live, Daily.objects.count()) == (puzzle.live, 2)
    confirm(asked_again)
    assert (Puzzle.objects.get().live, Daily.objects.count()) == (None, 0)


def test_from_draft_to_daily_and_back(admin_client, client):
    puzzle = draft()
    assert "no proven par" in take_step(admin_client, puzzle, "publish").text
    assert "no proven par" in act_on(admin_client, "publish", puzzle).text
    take_step(admin_client, prove(puzzle), "publish")
    assert client.get(puzzle.get_absolute_url()).status_code == 200
    assert "year-month-day" in take_step(admin_client, puzzle, "schedule", date="soon").text
    take_step(admin_client, puzzle, "schedule", date="2099-01-02")
    assert "The trap v1" in admin_client.get(admin_url("daily_changelist")).text
    take_step(admin_client, puzzle, "unpublish", agreed="2099-01-02")
    assert client.get(puzzle.get_absolute_url()).status_code == 404


def test_a_duplicate_is_a_draft_with_the_same_teams(admin_client, puzzle):
    take_step(admin_client, puzzle, "duplicate")
    copy = Puzzle.objects.get(slug="trap-2")
    assert (copy.live, copy.latest.teams) == (None, puzzle.latest.teams)


def test_test_play_works_before_the_solver_and_counts_for_nothing(admin_client):
    tab = Tab(admin_url("test_play", draft().pk), admin_client)
    assert tab.send("hint")["rejection"]["code"] == "no_hint"
    assert tab.play(PAR_LINE).state["status"] == "goal"
    assert not Score.objects.exists()


def test_the_list_shows_attempts_solve_rate_and_par_rate(admin_client, puzzle):
    for line in (PAR_LINE, LONG_LINE, ["pass Cam"], ["pass Bo"], []):
        Tab(puzzle).play(line)
    Tab(admin_url("test_play", puzzle.pk), admin_client).play(PAR_LINE)
    remove_defenders(puzzle)
    text = admin_client.get(admin_url("puzzle_changelist")).text
    for cell in ('attempts">4<', 'solve_rate">50%<', 'par_rate">25%<', "unpublished changes"):
        assert cell in text


def test_each_puzzle_counts_its_players_and_the_commonest_way_to_fail(admin_client, puzzle):
    stubborn = Tab(puzzle).play()
    for _ in range(3):
        stubborn.act("pass Cam").send("undo")
    stubborn.act(*LONG_LINE).send("solution")
    helped = Tab(puzzle).play(["pass Cam"])
    helped.send("retry")
    helped.hint()
    helped.act(*PAR_LINE)
    Tab(puzzle).play(["pass Bo"])
    Tab(puzzle).play(PAR_LINE).send("solution")
    Tab(admin_url("test_play", puzzle.pk), admin_client).play(["pass Cam"])
    listed = admin_client.get(admin_url("puzzle_changelist")).text
    cells = re.findall(r'field-(?:tried|scored|made_par|took_hints|common\w+)">([^<]*)', listed)
    assert cells == ["4", "3", "2", "2", "Offside trap, Rex (2)"]
    assert (
        "Made par: 2. Took hints: 2."
        in admin_client.get(admin_url("puzzle_change", puzzle.pk)).text
    )


def test_an_exhausted_solve_says_so_and_cannot_be_published(admin_client, monkeypatch):
    monkeypatch.setitem(worker.LIMITS["solve"], "seconds", -10)
    puzzle = draft()
    work_off("puzzles")
    page = take_step(admin_client, puzzle, "publish").text
    assert "ran out of its budget" in page
    assert "no proven par" in page
    assert "Solving…" in take_step(admin_client, puzzle, "solve").text


def test_import_and_export(admin_client):
    def upload(data):
        file = SimpleUploadedFile("in.json", json.dumps(data).encode("utf-16"))
        return admin_client.post(admin_url("import_file"), {"file": file}, follow=True).text

    assert "puzzle 2, title: This must not be empty." in upload([trap(), trap(title="")])
    assert "Added: 2." in upload([trap(), trap(slug="other")])
    first, second = Puzzle.objects.all()
    assert admin_client.get(admin_url("export_one", first.pk)).json()["slug"] == "trap"
    assert act_on(admin_client, "export", second).json()["slug"] == "other"
    assert len(admin_client.get(admin_url("export_all")).json()) == 2
    assert act_on(admin_client, "export_listed", second).json()["order"] == 1000
    assert admin_client.get(admin_url("export_all"), {"format": 2}).json()[0]["format"] == 2


def test_what_the_generator_finds_becomes_a_draft(admin_client, monkeypatch):
    # The real child, with a generator that answers at once.
    child = (
        "import puzzles.generator, puzzles._solver_process as it;"
        "puzzles.generator.generate = lambda seed, par, seconds, theme:"
        f"it.rules.parse_puzzle({trap()}"
        " | {'title': f'{seed} {par} {theme}'}); it.main('generate')"
    )
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", child])
    page = admin_client.post(
        admin_url("generate"), {"seed": 7, "par": 5, "theme": "run"}, follow=True
    )
    assert "searching…" in page.text
    worker.run_next("puzzles")
    assert Puzzle.objects.values_list("title", "live").get() == ("7 5 run", None)
    assert "open the draft" in admin_client.get(admin_url("generate")).text
    assert Job.objects.filter(kind="solve", status="waiting").exists()


def test_todays_daily_and_its_puzzle_are_kept_from_deletion(clock, admin_client, puzzle):
    urls = (
        admin_url("daily_delete", daily.puzzle_of(today()).pk),
        admin_url("puzzle_delete", puzzle.pk),
    )
    assert admin_client.post(urls[0], {"post": "yes"}).status_code == 403
    assert "protected" in admin_client.post(urls[1], {"post": "yes"}).text
    clock.advance(days=1)
    admin_client.post(urls[1], {"post": "yes"})
    assert not Daily.objects.exists()


@pytest.mark.parametrize(
    ("rights", "allowed"),
    [
        ([], ""),
        (["view_puzzle"], "export_all export_one test_play attempt"),
        (["add_puzzle"], "import_file generate"),
        (["change_puzzle"], "export_all export_one test_play attempt publish unpublish solve"),
        (
            ["view_puzzle", "add_puzzle", "add_daily"],
            "export_all export_one test_play attempt import_file generate duplicate",
        ),
    ],
)
def test_each_page_and_step_needs_its_permission(client, puzzle, rights, allowed):
    user = User.objects.create_user("staff", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    client.force_login(user)
    responses = {
        name: client.get(admin_url(name)) for name in ("export_all", "import_file", "generate")
    }
    responses |= {
        name: client.get(admin_url(name, puzzle.pk)) for name in ("export_one", "test_play")
    }
    responses["attempt"] = client.get(f"/puzzles/attempt/{puzzle.latest_id}/test/")
    for step in ("publish", "unpublish", "solve", "schedule", "duplicate"):
        responses[step] = client.post(admin_url("take_step", puzzle.pk, step))
    assert {name for name, it in responses.items() if it.status_code < 400} == set(allowed.split())
    file = SimpleUploadedFile("in.json", json.dumps(trap(title="Changed")).encode())
    assert client.post(admin_url("import_file"), {"file": file, "replace": "on"}).status_code == 403


def test_someone_who_may_only_view_sees_the_cards_and_cannot_save(client, puzzle):
    user = User.objects.create_user("staff", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename="view_puzzle"))
    client.force_login(user)
    page = client.get(admin_url("puzzle_change", puzzle.pk)).text
    assert "data-readonly" in page
    assert '"name": "Rex"' in page
    assert "Unpublish" not in page
    assert save(client, puzzle).status_code == 403


def test_visitors_are_sent_to_sign_in_and_a_get_takes_no_step(client, admin_client, puzzle):
    assert "/login/" in client.get(admin_url("test_play", puzzle.pk)).url
    assert admin_client.get(admin_url("take_step", puzzle.pk, "unpublish")).status_code == 405
