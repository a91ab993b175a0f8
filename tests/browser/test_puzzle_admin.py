from playwright.sync_api import expect

from tests.browser.puzzle_support import Screen

MAKE_AUTHOR = """
from rooms.accounts.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.create_superuser("puzzle-author"))
print(client.cookies["sessionid"].value)
"""
TITLE, NAME = "<img src=x> authored", "<b>Rex</b>"


def test_a_puzzle_is_authored_published_and_played(site, new_page):
    page = new_page(reduced_motion="reduce")
    session = site.python(MAKE_AUTHOR).strip()
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto("/admin/puzzles/puzzle/add/")
    page.get_by_label("Title").fill(TITLE)
    editor, opened = page.locator("#editor"), page.locator(".pz-player[open]")

    editor.locator('[data-square="D6"]').drag_to(editor.locator('[data-square="D5"]'))
    expect(opened.locator(".pz-card")).to_contain_text("Starts on D5")
    opened.get_by_role("group", name="Pass ranges").get_by_label(
        "forward", exact=True
    ).select_option("3")

    page.get_by_role("button", name="Add a defender").click()
    opened.get_by_label("Name").fill(NAME)
    editor.locator('[data-square="F2"]').click()
    opened.get_by_role("button", name="Add a reaction").click()
    opened.get_by_label("Receiver", exact=True).select_option(label="Bo")
    opened.get_by_label("Does").select_option(label="Presses a player")
    opened.get_by_label("Only once").check()

    editor.locator('[data-card="Bo"]').click()
    opened.get_by_label("Name").fill("Zed")
    opened.get_by_label("Lanes").select_option(label="Center")
    expect(editor.locator(".pz-lit")).to_have_count(6)
    rex = editor.locator(".pz-card--defender")
    expect(rex).to_contain_text("When anyone passes to Zed → presses the receiver Once")
    opened.get_by_label("Header").check()

    page.get_by_role("button", name="Save", exact=True).click()
    expect(opened.get_by_role("group", name="Badges")).to_contain_text("header badge needs")
    expect(rex).to_contain_text(f"{NAME}F2When anyone passes to Zed")
    opened.get_by_label("Header").uncheck()
    page.get_by_role("button", name="Save", exact=True).click()

    panel = page.locator("#progress")
    expect(panel).to_contain_text("What makes a good puzzle")
    expect(panel).to_contain_text("Par 2, proven.")
    address = f"/puzzles/play/{page.get_by_label('Slug').input_value()}/"
    panel.get_by_role("button", name="Replay").click()
    expect(panel.get_by_role("status")).to_contain_text("2. Zed shoots")
    visitor = new_page(reduced_motion="reduce")
    assert visitor.request.get(address).status == 404
    panel.get_by_role("button", name="Publish").click()
    expect(panel).to_contain_text("Published")

    screen = Screen(visitor, address)
    expect(visitor.get_by_role("heading", level=1)).to_have_text(TITLE)
    screen.choose("D2")
    screen.press("Kick off")
    screen.choose("D2", "C")
    expect(screen.result).to_contain_text("Goal, at par!")
    expect(visitor.locator("[data-log]")).to_contain_text(f"{NAME} reacts and goes to E2.")
