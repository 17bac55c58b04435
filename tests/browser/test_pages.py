import pytest
from playwright.sync_api import expect

from tests.browser.consoles import listen_to
from tests.browser.journey import PASSWORD, button, link, sign_in_as_owner, sign_up, step_to_turn
from tests.browser.looks import assert_looks_right
from tests.data import TD03
from tests.site import eventually

pytestmark = pytest.mark.browser
PAGES = """
    / /cards/?q=clan:kagero /cards/?q=wingal&view=table /cards/?q=grde>1 /cards/vanguard/blaster-blade/
    /cards/vanguard/wingal/edit/ /cards/sets/vanguard/TD01/ /cards/import/ /formats/vanguard-classic-jp/
    /formats/vanguard-standard/copy/ /account/
"""


@pytest.fixture(scope="module")
def demo(module_site):
    return module_site.serve("--demo")


def tour(page):
    """Yields at each kind of page."""
    for path in PAGES.split():
        yield page.goto(path)
    page.goto("/decks/")
    link(page, "Kagero (TD02)")
    button(page, "Copy to my decks")
    page.get_by_label("Take out one Dragon Monk, Genjo").click()
    yield expect(page.locator(".verdict")).to_contain_text("Not legal")
    deck = page.url
    for path in ("history/", "playtest/", "sheet/"):
        yield page.goto(deck + path)
    page.goto(deck)
    link(page, "Edit as text")
    yield expect(page.locator(".verdict")).to_contain_text("Not legal")
    link(page, "Cardsite")
    yield link(page, "A live Swiss event")
    link(page, "Round 1")
    yield link(page, "Open table 1")
    link(page, "Read turn by turn")
    yield step_to_turn(page, 4)  # in which a game may end


def test_pages_are_accessible_and_fit_in_light_on_a_desktop_and_in_dark_on_a_phone(demo, new_page):
    page = sign_in_as_owner(demo, new_page)
    for _ in tour(page):
        assert_looks_right(page)


@pytest.mark.parametrize("device", [{}, {"has_touch": True, "is_mobile": True}], ids=["hover", "tap"])
def test_a_card_name_previews(demo, new_page, device):
    page = new_page(demo.url, **device)
    page.goto("/decks/")
    link(page, "Nova Grappler (TD03)")
    name = page.get_by_role("link", name="Gold Rutile")
    name.tap() if device else name.hover()
    expect(page.locator(".card-preview")).to_contain_text("Counter Blast")
    assert "/decks/" in page.url


def test_a_pasted_list_survives_a_lost_session_a_double_click_and_the_back_button(demo, new_page):
    page = sign_up(demo, new_page, "sleepy")
    page.get_by_label("Name").fill("Only once")
    page.get_by_role("button", name="Save deck").dblclick()
    link(page, "Edit as text")
    page.get_by_label("Deck list").fill(TD03)
    page.context.clear_cookies(name="sessionid")
    button(page, "Save deck")
    expect(page.get_by_text("nothing was changed")).to_be_visible()
    page.get_by_label("Username").fill("sleepy")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in")
    expect(page.get_by_label("Deck list")).to_have_value(TD03)
    button(page, "Save deck")
    expect(page.get_by_role("heading", name="Only once")).to_be_visible()
    page.go_back()
    expect(page.locator(".verdict")).to_have_text("Legal in Vanguard Classic")
    link(page, "Decks")
    expect(page.get_by_role("link", name="Only once")).to_have_count(1)


def test_every_kind_of_complaint_is_heard(demo, browser):
    """`new_page` fails a test for any of these."""
    context, heard = browser.new_context(base_url=demo.url), []
    listen_to(context, heard)
    page = context.new_page()
    page.goto("/sign-in/")
    for script, complaint in {
        "console.error('logged')": "logged",
        "setTimeout(() => { throw new Error('thrown') })": "thrown",
        "fetch('/nowhere/')": "404",
        "document.body.setAttribute('style', 'color: red')": "Content Security Policy",
    }.items():
        page.evaluate(f"void ({script})")
        eventually(lambda complaint=complaint: page.title() and complaint in " ".join(heard))
