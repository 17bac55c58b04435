"""From a deck's page to what a real worker makes of it, and of a change to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button, link, paste_deck, sign_up, step_to_turn
from tests.browser.looks import assert_looks_right
from tests.data import TD01

pytestmark = pytest.mark.browser


def ask(page, games, verb):
    page.get_by_label("Games against each deck").fill(str(games))
    page.get_by_label("Bot").select_option("random")
    button(page, verb)


def assert_a_redraw_keeps_the_place_in_the_table(page):
    size, table = page.viewport_size, page.get_by_role("group", name="Every matchup")
    page.set_viewport_size({"width": 360, "height": 800})
    page.evaluate("""() => {
        const table = document.getElementById("every-matchup");
        table.focus();
        table.scrollLeft = 30;
        table.dataset.old = "yes";
    }""")
    expect(table).not_to_have_attribute("data-old", "yes")
    expect(table).to_have_js_property("scrollLeft", 30)
    expect(table).to_be_focused()
    page.set_viewport_size(size)


def test_a_deck_is_tested_and_a_change_is_tried(site, new_page):
    page = sign_up(site.serve(), new_page, "ada")
    paste_deck(page, "<b>Knights", TD01)
    link(page, "Test in the lab")
    expect(page.get_by_label("Its partner")).to_be_hidden()
    page.get_by_label("Played as").select_option("vanguard-tag")
    expect(page.get_by_label("Its partner")).to_be_visible()
    page.get_by_label("Played as").select_option("vanguard")
    page.get_by_label("Play the field against itself too").check()
    ask(page, 10_000, "Play the games")
    expect(page.get_by_text(re.compile("games so far"))).to_be_visible(timeout=120_000)
    assert_a_redraw_keeps_the_place_in_the_table(page)
    button(page, "Stop")
    expect(page.get_by_text(re.compile(r"Stopped after [\d,]+ of 100,000 games"))).to_be_visible()
    expect(page.get_by_role("group", name="Every matchup").locator("td b")).to_have_count(5 * 4)
    expect(page.locator(".lab-defeats").first).to_contain_text(re.compile("Sixth damage V5|Empty deck V6"))
    assert_looks_right(page, "lab-field")
    link(page, "Watch")
    step_to_turn(page, 3)

    page.goto("/decks/")
    link(page, "<b>Knights")
    for name, verb in (("Wingal", "Take out one"), ("Blaster Blade", "Add one")):
        copies = page.get_by_label(f"Copies of {name}", exact=True)
        with page.expect_response(re.compile("/do/")):
            page.locator(".deck-sections li", has=copies).get_by_role("button", name=verb).click()
    link(page, "Try a change")
    expect(page.locator(".differences li")).to_have_text(["-1 Wingal", "+1 Blaster Blade"])
    assert_looks_right(page, "lab-ask")
    page.get_by_label("Before").select_option("2")
    expect(page.get_by_text("revision 2 is not legal")).to_be_visible()
    page.get_by_label("Before").select_option("1")
    ask(page, 10, "Compare the revisions")
    expect(page.get_by_text("Of 40 shuffles")).to_be_visible(timeout=120_000)
    assert_looks_right(page, "lab-change")
