"""A disputed table game, on phones: from the case to the position, the finding and corrected standings."""

import re

import pytest
from playwright.sync_api import expect

from decks.games.registry import GAMES
from tests.browser.journey import button, follow, link, sign_up
from tests.browser.looks import assert_looks_right
from tests.browser.test_scorepads import PHONE, like_a_venues_sign_in_page
from tests.browser.test_simulations import PAIRS, create_event, register_starters

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


class Editor:
    """The board editor under a judge's thumb. It counts the taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        control.tap()
        self.taps += 1
        expect(self.page.locator("#editor")).to_have_attribute("aria-busy", "false")
        return self

    def press(self, *labels, within=None):
        home = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        for label in labels:
            name = re.compile(f"^{re.escape(label)}(?![\\w])")
            self.tap(home.get_by_role("button", name=name).or_(home.get_by_role("link", name=name)))
        return self

    def place(self, name, label):
        return self.page.get_by_role("region", name=name, exact=True).get_by_role(
            "link", name=re.compile(f"^{label}")
        )

    def open(self, name, label):
        return self.tap(self.place(name, label))

    def pick(self, *cards):
        return self.press(*cards, within="Cards")

    def size(self, size):
        return self.press(str(size), within="How many cards in all")

    def play(self, *labels):
        return self.press(*labels, within="Legal plays")

    def compose(self, verb):
        return self.press(verb, within="Compose a play")

    def finding(self):
        self.page.get_by_role("button", name="Ask for a finding").tap()
        self.taps += 1
        return self.page.locator(".case-verdict")


def paired(site, new_page, game, format_, kind="Shop night", entrants=("Ann", "Bo")):
    judge = sign_up(site, lambda url: new_page(url, has_touch=True), f"{format_}-judge")
    create_event(judge, format_, kind, entrants)
    register_starters(judge, GAMES[game])
    button(judge, "Pair round 1")
    return judge


def open_case(page):
    link(page, "Open a case")
    page.get_by_label("What happened?").fill("The last attack should have won the game.")
    button(page, "Open the case")


def editor_of_a_new_case(judge):
    link(judge, "Open table 1")
    open_case(judge)
    judge.set_viewport_size(PHONE["viewport"])
    link(judge, "Board editor")
    return Editor(judge)


def expect_points(page, **points):
    for name, score in points.items():
        row = page.locator("#standings tbody tr", has=page.get_by_role("link", name=name, exact=True))
        expect(row.locator("td").nth(1)).to_have_text(str(score))


def test_a_disputed_game_goes_from_case_to_corrected_standings(new_site, new_page):
    judge = paired(new_site, new_page, "vanguard", "vanguard-classic")
    event = judge.url
    follow(judge.locator("#table-1").get_by_role("button", name="Bo wins"))
    expect_points(judge, Ann=0, Bo=3)

    editor = editor_of_a_new_case(judge)
    editor.open("Ann", "Vanguard").pick("Crimson Butterfly", "Knight of Silence", "Blaster Blade")
    editor.pick("Wingal", "Little Sage")
    assert_looks_right(judge, "editor-picking")
    editor.open("Ann", "Damage").size(3).open("Ann", "Hand").size(2)
    editor.open("Bo", "Vanguard").pick("Dragon Knight", "Berserk Dragon", "Wyvern Strike, Tejas")
    editor.pick("Flame of Hope", "Embodiment of Armor")
    editor.open("Bo", "Damage").size(5).open("Bo", "Hand").size(1)
    editor.press("Ann", within="Whose turn").press("2 Plays")
    editor.play("Attack the vanguard with Knight of Silence", "No boost")
    editor.compose("Guard").pick("Dragonic Overlord")
    assert_looks_right(judge, "editor-plays")
    expect(editor.finding()).to_contain_text("Play 3, by Bo, is illegal under V16")
    assert editor.taps == 27  # as docs/figures.md says
    assert_looks_right(judge, "editor-finding")

    link(judge, "Board editor")
    editor.press("2 Plays", "Take back play 3").play("No guard").press("Name the card")
    assert_looks_right(judge, "editor-naming")
    editor.pick("Dragon Monk, Gojo")
    expect(editor.finding()).to_contain_text("It ends in victory for Ann, by V5")

    link(judge, "Decide")
    judge.get_by_role("radio", name="Ann wins").check()
    judge.get_by_label("Reason").fill("A grade 3 has no shield, so the attack hit for the sixth damage.")
    button(judge, "Give the decision")
    expect(judge.get_by_text(re.compile("Ann wins.*in place of: Bo wins")).first).to_be_visible()
    judge.goto(event)
    expect_points(judge, Ann=3, Bo=0)


def test_a_tag_fight_is_set_up_for_four(new_site, new_page):
    judge = paired(new_site, new_page, "vanguard", "vanguard-tag", "Tag Fight", PAIRS)
    editor = editor_of_a_new_case(judge)
    for name in ("Ann", "Bob", "Cy", "<b>Eve"):
        editor.open(name, "Vanguard").tap(judge.locator(".editor-pick").first)
    editor.open("Cy", "Damage").size(4).open("<b>Eve", "Damage").size(5)
    expect(judge.locator(".editor-bar")).to_contain_text("Impossible")  # T4: the ninth has ended the game
    assert_looks_right(judge, "editor-tag")
    editor.size(4).press("Done")
    expect(editor.finding()).to_contain_text("The position is possible")


def test_a_buddyfight_call_over_a_bad_connection(new_site, new_page):
    judge = paired(new_site, new_page, "buddyfight", "buddyfight")
    editor = editor_of_a_new_case(judge)
    assert_looks_right(judge, "editor-buddyfight")

    def lose_the_answer(route):
        route.fetch()
        like_a_venues_sign_in_page(route)

    bo = judge.get_by_role("region", name="Bo", exact=True)
    judge.route("**/editor/?*", lose_the_answer)
    for _ in range(2):
        bo.get_by_role("button", name="−3").tap()
    expect(judge.get_by_text("Your taps are kept")).to_be_visible()
    judge.unroute_all(behavior="wait")
    expect(judge.locator("#editor")).to_have_attribute("aria-busy", "false")
    judge.reload()
    expect(bo).to_contain_text("Life 4")

    editor.press("Ann", within="Whose turn").open("Ann", "Gauge").size(0).press("2 Plays")
    editor.compose("Call").pick("Rising Flare Dragon").press("Left", within="Choices")
    expect(editor.finding()).to_contain_text("Play 1, by Ann, is illegal")


def test_a_farmilliar_attack_on_a_shielded_player(new_site, new_page):
    judge = paired(new_site, new_page, "farmilliar", "farmilliar")
    editor = editor_of_a_new_case(judge)
    editor.open("Ann", "Farmilliar 1").pick("Rat King", "Attic Rat")
    editor.open("Bo", "Farmilliar 1")
    judge.get_by_label("Find any card").fill("gander")
    expect(judge.locator(".editor-pick")).to_have_count(1)
    editor.pick("Sir Gander").open("Bo", "Farmilliar 1")
    assert_looks_right(judge, "editor-farmilliar")
    editor.press("Ann", within="Whose turn").press("2 Plays")
    editor.compose("Attack the player").press("Rat King", within="Choices")
    expect(editor.finding()).to_contain_text("Play 1, by Ann, is illegal under F7")
