from playwright.sync_api import expect

from tests.browser.players import button, moves, press


def test_each_player_of_one_room_has_their_own_language(new_page):
    blue, orange = new_page(locale="es-AR"), new_page(locale="pt-BR", phone=True)
    blue.goto("/")
    button(blue, "En línea").click()
    button(blue, "Invitar a un amigo").click()
    orange.goto(blue.get_by_label("Enlace de invitación", exact=True).input_value())
    button(orange, "Entrar na sala").click()
    expect(orange.locator(".pawn")).to_have_count(2)
    expect(blue.locator('[data-target="e2"]')).to_be_visible()
    press(blue, "e2")
    expect(blue.locator("#announcer")).to_contain_text("Azul mueve a e2.")
    expect(orange.locator("#announcer")).to_contain_text("Azul vai para e2.")

    refusal = """() => new Promise(resolve => {
      const socket = new WebSocket(`ws://${location.host}/ws${location.pathname}`);
      socket.onopen = () => socket.send('{"type": "accept_draw", "game": 1}');
      socket.onmessage = ({ data }) => JSON.parse(data).code && resolve(JSON.parse(data).message);
    })"""
    assert blue.evaluate(refusal) == "Esa oferta ya no está en pie."
    assert orange.evaluate(refusal) == "Essa proposta não está mais de pé."

    room = orange.url
    button(orange, "Opções").tap()
    orange.locator("#game-options").get_by_role("button", name="English").tap()
    expect(button(orange, "Place wall")).to_be_enabled()
    expect(moves(orange)).to_have_text(["e2"])
    assert (orange.url, orange.evaluate(refusal)) == (room, "That offer no longer stands.")


def test_a_reaction_is_a_sentence_in_each_language(new_page):
    page = new_page(locale="es")
    page.goto("/puzzles/play/mind-the-trap/")
    rex = page.locator('[data-card="Rex"]')
    expect(rex).to_contain_text("Cuando Alex pasa hacia la zona Ataque → se adelanta, lejos de la")
    page.keyboard.press("Escape")
    button(page, "Menú").click()
    button(page, "Português").click()
    expect(rex).to_contain_text("Quando Alex passa rumo à zona Ataque → sobe, para longe do gol")
    expect(page.locator("h1")).to_have_text("Cuidado com a armadilha")


def test_the_switch_works_on_a_page_that_was_drawn_with_no_request(new_page):
    page = new_page(locale="pt")
    page.goto("/games/import/")
    page.set_input_files("[type=file]", {"name": "a", "mimeType": "", "buffer": b"x" * (9 << 20)})
    page.evaluate("document.querySelector('main form').submit()")
    expect(page.locator("h1")).to_have_text("Por cima do travessão")
    button(page, "Español").click()
    expect(button(page, "Contra la máquina")).to_be_visible()


def test_what_is_announced_while_a_dialog_is_open_is_inside_it(new_page):
    page = new_page()
    page.goto("/")
    button(page, "Menu").click()
    page.evaluate("import('/static/js/lib/notices.js').then(({ announce }) => announce('Hello'))")
    expect(page.locator("dialog[open] [aria-live]")).to_have_text("Hello")
