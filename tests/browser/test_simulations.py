"""An event of each game, from choosing starter decks to replaying what a real worker played."""

import json
import re

import pytest
from playwright.sync_api import expect

from decks.games.registry import GAMES
from tests.browser.journey import button, follow, link, sign_up, step_to_turn
from tests.browser.looks import assert_looks_right

pytestmark = pytest.mark.browser
SINGLES = ["Ann", "<b>Eve"]
PAIRS = ["Knights: Ann, Bob", "Owls: Cy, <b>Eve"]
TRIOS = ["Knights: Ann, Bob, Cy", "Owls: Di, Flo, <b>Eve"]


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


def create_event(page, format_, kind, entrants):
    page.goto("/events/new/")
    page.get_by_label("Name", exact=True).fill("Cup")
    page.get_by_label("Format").select_option(format_)
    page.get_by_role("radio", name=kind).check()
    page.get_by_role("textbox", name="Players").fill("\n".join(entrants))
    button(page, "Create event")
    expect(page.get_by_role("heading", name="Cup")).to_be_visible()


def register_starters(page, game):
    """The players take the game's decks in turn."""
    event = page.url
    follow(page.get_by_role("link", name=re.compile("^(Players|Teams)$")))
    players = page.url
    for at in range(page.locator("a[href^='/seats/']").count()):
        page.goto(players)
        follow(page.locator("a[href^='/seats/']").nth(at))
        starter = game.starter_decks[at % len(game.starter_decks)]
        page.get_by_label("Deck", exact=True).select_option(label=starter.name)
        button(page, "Register this deck")
        expect(page.get_by_text("Registered the deck of")).to_be_visible()
    page.goto(event)


def simulate(page, games):
    button(page, "Pair round 1")
    link(page, "Open table 1")
    button(page, "Simulate this match")
    expect(page.get_by_role("link", name="Read turn by turn")).to_have_count(games)


def read_and_replay(site, page, name):
    """Gives the record."""
    link(page, "Read turn by turn")
    step_to_turn(page, 3)
    assert_looks_right(page, f"game-{name}")
    with page.expect_download() as download:
        link(page, "Download the record")
    assert json.loads(site.run("replay", download.value.path(), "--json").stdout)["valid"]

    cited = page.locator(".log a.rule-id").last
    rule = cited.inner_text()
    follow(cited)
    expect(page.locator(":target h3")).to_contain_text(re.compile(rf"^{rule} "))
    return json.loads(download.value.path().read_text())


@pytest.mark.parametrize(("hands", "rules"), [("open", "vanguard-tag"), ("closed", "vanguard-tag-closed")])
def test_a_tag_fight(new_site, new_page, hands, rules):
    page = sign_up(new_site, new_page, f"{hands}-host")
    create_event(page, "vanguard-tag", "Tag Fight", PAIRS)
    link(page, "Settings")
    page.get_by_label("Tag Fight hands").select_option(hands)
    button(page, "Save the settings")
    register_starters(page, GAMES["vanguard"])
    simulate(page, games=1)
    record = read_and_replay(new_site, page, rules)
    assert (record["rules"], len(record["decks"])) == (rules, 4)


@pytest.mark.parametrize(
    ("game", "format_", "kind", "entrants", "games"),
    [
        ("buddyfight", "buddyfight", "Shop night", SINGLES, 1),
        ("farmilliar", "farmilliar", "Shop night", SINGLES, 1),
        ("vanguard", "vanguard-classic", "Teams of three", TRIOS, 3),
    ],
    ids=["buddyfight", "farmilliar", "seat against seat"],
)
def test_a_match_of_each_game(new_site, new_page, game, format_, kind, entrants, games):
    page = sign_up(new_site, new_page, f"{game}-host")
    create_event(page, format_, kind, entrants)
    register_starters(page, GAMES[game])
    simulate(page, games)
    assert_looks_right(page, f"match-{game}")
    assert read_and_replay(new_site, page, game)["rules"] == game


def test_a_visitor_finds_the_starter_decks(new_site, new_page):
    page = new_page(new_site.url)
    page.goto("/")
    link(page, "a starter deck")
    assert_looks_right(page, "starters")
    button(page, f"Take {GAMES['farmilliar'].starter_decks[0].name}")
    expect(page.locator(".verdict")).to_contain_text("Legal in Farmilliar")


def test_a_whole_event_is_played_while_its_organiser_watches(new_site, new_page):
    page = sign_up(new_site, new_page, "whole-host")
    create_event(page, "vanguard-classic", "Shop night", [*SINGLES, "Bob", "Cy"])
    register_starters(page, GAMES["vanguard"])
    button(page, "Simulate the whole event")
    expect(page.locator(".badge", has_text="Done")).to_be_visible(timeout=120_000)
    assert_looks_right(page, "simulations")
    link(page, "Results and standings")
    expect(page.get_by_text("simulated").first).to_be_visible()
    assert_looks_right(page, "simulated-event")
