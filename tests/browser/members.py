"""Signing up and making friends in a page, as a person does."""

from playwright.sync_api import expect

from tests.browser.players import button

PASSWORD = "over the wall"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def from_menu(page, name):
    button(page, "Menu").click()
    page.locator("#site-menu").locator("a, button").filter(has_text=name).click()


def sign_up(page, name):
    """From whatever page is open, and back to it."""
    from_menu(page, "Sign up")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.locator("#site-menu-title")).to_have_text(name)
    page.wait_for_load_state()


def member(page, name):
    page.goto("/")
    sign_up(page, name)
    return page


def make_friends(asker, asked, name_of_asked):
    """Both end on the friends page. Neither reloads it to see what the other did."""
    from_menu(asked, "Friends")
    from_menu(asker, "Friends")
    asker.get_by_role("searchbox").fill(name_of_asked.upper())
    button(asker, "Search").click()
    button(asker, "Add friend").click()
    button(asked, "Accept").click()
    expect(asker.locator("#friend")).to_contain_text(name_of_asked)


def challenge(page):
    page.locator("#friend").get_by_role("button", name="Challenge").click()
    expect(page.locator(".board")).to_be_visible()
