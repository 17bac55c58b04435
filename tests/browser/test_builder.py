import pytest
from playwright.sync_api import expect

from tests.browser.journey import PASSWORD, button, link, sign_up
from tests.data import TD01

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def served(module_site):
    return module_site.serve()


def new_deck(page, text=""):
    page.goto("/decks/new/")
    page.get_by_label("Deck list").fill(text)
    button(page, "Save deck")
    expect(page.get_by_label("Add a card")).to_be_visible()


def copies(page, name):
    return expect(page.get_by_label(f"Copies of {name}", exact=True))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_visitor_builds_by_keyboard_alone_and_keeps_the_deck(served, new_page):
    page = new_page(served.url)
    new_deck(page)
    press(page, "/")
    page.keyboard.type("wingal")
    press(page, *["Enter"] * 6, "Shift+Enter")
    expect(page.locator(".checks")).to_contain_text("Wingal is there 5 times")
    page.keyboard.type("3 flogal\n")
    copies(page, "Flogal").to_have_value("3")
    page.keyboard.type("trigger:heal")
    expect(page.locator("#found li")).to_have_count(4)
    press(page, "ArrowDown", "Enter")
    expect(page.locator("#found li").nth(1).locator(".held")).to_have_text("1")

    press(page, "Escape", "2")
    expect(page.get_by_role("heading", name="6 cards")).to_be_visible()
    press(page, "+", "+", "-")
    copies(page, "Wingal").to_have_value("3")
    press(page, "ArrowDown", "m")
    expect(page.get_by_role("heading", name="First vanguard (1)")).to_be_visible()
    press(page, "u")
    expect(page.get_by_role("heading", name="First vanguard (1)")).to_be_hidden()

    link(page, "Sign up")
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    button(page, "Create account")
    expect(page.locator("#byline")).to_contain_text("By newcomer")
    copies(page, "Wingal").to_have_value("3")


def test_results_that_come_late_leave_the_mark_where_the_arrows_put_it(served, new_page):
    page = new_page(served.url)
    new_deck(page)
    press(page, "/")
    page.keyboard.type("trigger:heal")
    expect(page.locator("#found > [data-text='trigger:heal'] li")).to_have_count(4)
    held = []
    page.route(lambda url: "grade" in url, lambda route: held.append(route))
    with page.expect_request(lambda request: "grade" in request.url):
        page.keyboard.insert_text(" grade:0")
    press(page, "ArrowDown", "Enter")
    expect(page.locator("#found li").nth(1).locator(".held")).to_have_text("1")
    held.pop().continue_()
    expect(page.locator("#found > [data-text$='grade:0']")).to_be_attached()
    press(page, "Enter")
    expect(page.locator("#found li").nth(1).locator(".held")).to_have_text("2")


def test_typing_ahead_of_the_results_loses_nothing(served, new_page):
    page = new_page(served.url)
    new_deck(page)
    press(page, "/")
    page.keyboard.type("4 wingal\n3 blaster blade\n2 gancelot\nzzyzx\n")
    expect(page.get_by_text("No card in this format fits “zzyzx”, so nothing was added.")).to_be_visible()
    expect(page.get_by_role("heading", name="9 cards")).to_be_visible()
    page.get_by_label("Copies of Wingal").focus()
    press(page, "2", "+")
    copies(page, "Wingal").to_have_value("3")
    link(page, "History")
    page.go_back()
    copies(page, "Wingal").to_have_value("3")


def test_text_from_an_old_tab_is_saved_after_a_warning(served, new_page):
    one = sign_up(served, new_page, "twice")
    new_deck(one, "2 Wingal")
    two = one.context.new_page()
    two.goto(f"{one.url}edit/")
    one.get_by_label("Add one Wingal").click()
    copies(one, "Wingal").to_have_value("3")
    two.get_by_label("Deck list").fill("1 Flogal")
    button(two, "Save deck")
    expect(two.get_by_text("Save again")).to_be_visible()
    button(two, "Save deck")
    copies(two, "Flogal").to_have_value("1")


def test_unknown_lines_are_resolved_on_a_phone(served, new_page):
    page = new_page(served.url, has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    text = TD01.replace("TD01/009EN Wingal", "Wingall").replace(
        "TD01/008EN Little Sage, Marron", "Tomorrow's Sage"
    )
    new_deck(page, text)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#tally")).to_contain_text("Not legal")
    page.get_by_role("button", name="Wingal", exact=True).tap()
    expect(page.get_by_role("heading", name="1 line fits no card")).to_be_visible()
    page.get_by_role("button", name="Keep as provisional").tap()
    expect(page.locator("#tally")).to_contain_text("Unverified")


def test_a_second_tab_overwrites_nothing(served, new_page):
    one = new_page(served.url)
    new_deck(one, "2 Wingal")
    two = one.context.new_page()
    two.goto(one.url)
    one.get_by_label("Add one Wingal").click()
    copies(one, "Wingal").to_have_value("3")
    two.get_by_label("Copies of Wingal").fill("1")
    expect(two.get_by_text("Nothing was done")).to_be_visible()
    copies(two, "Wingal").to_have_value("3")


def test_a_change_that_was_lost_is_said_to_be_until_one_gets_through(served, browser):
    page = browser.new_context(base_url=served.url).new_page()  # a failed request complains in the console
    new_deck(page, "2 Wingal")
    page.context.set_offline(True)
    page.get_by_label("Add one Wingal").click()
    warning = expect(page.get_by_text("Your last change was not saved."))
    warning.to_be_visible()
    page.context.set_offline(False)
    page.get_by_label("Add a card").fill("govannon")
    expect(page.locator("#found li")).to_have_count(1)
    warning.to_be_visible()
    page.get_by_label("Add Weapons Dealer, Govannon").click()
    warning.to_be_hidden()
    copies(page, "Wingal").to_have_value("2")


def test_a_sample_hand_takes_a_mulligan(served, new_page):
    page = new_page(served.url)
    new_deck(page, TD01)
    link(page, "Hands and odds")
    press(page, "1", "3", "m")
    expect(page.get_by_text("Redrawn")).to_have_count(2)
    button(page, "Draw")
    expect(page.locator(".hand li")).to_have_count(6)
