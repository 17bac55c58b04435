import pytest
from playwright.sync_api import expect

from decks.games.registry import GAMES
from tests.browser.journey import PASSWORD, button, follow, link, sign_in_as_owner, sign_up
from tests.browser.looks import assert_looks_right

pytestmark = pytest.mark.browser
TOUCH = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def demo(module_site):
    return module_site.serve("--demo")


def longest_ruling(game, rule_set):
    rulings = (each for each in game.shipped_rulings() if each.position["rules"] == rule_set)
    ruling = max(rulings, key=lambda each: len(each.position["actions"]))
    return f"/rulings/{ruling.slug}/", len(ruling.position["actions"])


def test_the_reference_and_every_games_board_look_right(demo, new_page):
    page = new_page(demo.url)
    paths = {
        "rules": "/rules/V16/",
        "glossary": "/rules/buddyfight/glossary/",
        "rulings": "/rulings/?q=guard&rule=V16",
    }
    for game in GAMES.values():
        for rule_set in {each.position["rules"] for each in game.shipped_rulings()}:
            path, moves = longest_ruling(game, rule_set)
            paths[f"ruling-{rule_set}"] = f"{path}?step={moves}"
    for name, path in paths.items():
        page.goto(path)
        assert_looks_right(page, name)


@pytest.mark.parametrize("has_scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_ruling_is_stepped_through(demo, new_page, has_scripts):
    page = new_page(demo.url, java_script_enabled=has_scripts)
    path, moves = longest_ruling(GAMES["vanguard"], "vanguard")
    page.goto(path)
    for step in range(1, moves + 1):
        page.keyboard.press("ArrowRight") if has_scripts else link(page, "Next →")
        expect(page.locator(".walk-progress")).to_contain_text(f"Move {step} of {moves}")
    expect(page.locator(".walk-checks")).to_contain_text("The outcome")
    assert page.url.endswith(f"?step={moves}#walk")
    page.reload()
    page.go_back()
    expect(page.locator(".walk-progress")).to_contain_text(f"Move {moves - 1} of")


@pytest.mark.parametrize("by", ["hover", "focus", "tap"])
def test_a_keyword_explains_itself(demo, new_page, by):
    page = new_page(demo.url, **(TOUCH if by == "tap" else {}))
    page.goto("/cards/vanguard/blaster-blade/")
    keyword = page.locator("a.keyword", has_text="Counter Blast").first
    getattr(keyword, by)()
    expect(page.get_by_role("tooltip")).to_contain_text("face down")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    assert "/cards/" in page.url


def test_a_players_question_becomes_a_ruling_on_the_cards_page(demo, new_page):
    player, judge = sign_up(demo, new_page, "curious"), sign_up(demo, new_page, "learned")
    owner = sign_in_as_owner(demo, new_page)
    owner.goto("/people/")
    link(owner, "learned")
    follow(owner.get_by_text("Make rules judge"))
    expect(owner.get_by_text("Remove as rules judge")).to_be_visible()
    assert_looks_right(owner, "people")

    player.goto("/cards/vanguard/wingal/")
    link(player, "Ask about this card")
    player.get_by_label("Your question").fill("May Wingal boost twice?")
    button(player, "Ask")
    expect(player.get_by_text("waiting for a judge")).to_be_visible()

    link(judge, "Rules")
    link(judge, "Questions 3 waiting")
    assert_looks_right(judge, "queue")
    link(judge, "May Wingal boost twice?")
    judge.get_by_label("Answer", exact=True).fill("Only if it stands again (V14).")
    assert_looks_right(judge, "question")
    button(judge, "Send it, and publish a ruling…")
    button(judge, "Start from an example")
    button(judge, "Next →")
    expect(judge.locator(".walk-progress")).to_contain_text("Move 1 of")
    assert_looks_right(judge, "ruling-form")
    button(judge, "Publish")
    expect(judge.get_by_text("Published by learned")).to_be_visible()

    player.reload()
    expect(player.get_by_role("link", name="See it played")).to_be_visible()
    player.goto("/cards/vanguard/wingal/")
    expect(player.locator("#rulings")).to_contain_text("Only if it stands again")
    assert_looks_right(player, "card-rulings")

    judge.goto("/rulings/import/")
    rows = b"Game,Question,Answer,Source,Date\nFarmilliar,Okapi?,No.,Us,2026-01-02\nChess,Pawn?"
    judge.get_by_label("File").set_input_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": rows})
    button(judge, "Import")
    expect(judge.get_by_text("ours.csv, line 3, column Game")).to_be_visible()
    button(judge, "Import this")
    link(judge, "Browse the rulings")
    judge.get_by_label("Words").fill("okapis")
    button(judge, "Search")
    expect(judge.get_by_role("link", name="Okapi?")).to_be_visible()


def test_a_ruling_outlasts_a_lost_session_and_its_history_reads_as_a_sentence(site, new_page):
    page = sign_in_as_owner(site.serve(), new_page)
    page.goto("/rulings/new/?game=buddyfight")
    page.get_by_role("textbox", name="Question").fill("Twice?")
    page.get_by_role("textbox", name="Answer").fill("Yes, in any turn.")
    page.locator("summary", has_text="Keywords").click()
    for keyword in ("Penetrate", "Soulguard"):
        page.get_by_label(keyword, exact=True).check()
    page.context.clear_cookies(name="sessionid")
    button(page, "Publish")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in")
    expect(page.get_by_role("textbox", name="Question")).to_have_value("Twice?")
    button(page, "Publish")
    expect(page.locator(".subjects .chip")).to_have_text(["Penetrate", "Soulguard"])

    link(page, "Edit")
    page.get_by_role("textbox", name="Answer").fill("Yes, in your turn.")
    button(page, "Save")
    taken, put = (page.locator(f".difference {tag}").bounding_box() for tag in ("del", "ins"))
    assert taken["y"] == put["y"]


def test_a_face_keeps_its_figures_whole_however_small_or_wordy(demo, new_page):
    page = new_page(demo.url, viewport={"width": 360, "height": 740})
    ruling = next(each for each in GAMES["vanguard"].shipped_rulings() if "Garmore" in str(each.cards))
    page.goto(f"/rulings/{ruling.slug}/")
    for figure in page.locator(".face-foot b").all():
        assert figure.bounding_box()["height"] < 2 * figure.evaluate(
            "b => parseFloat(getComputedStyle(b).fontSize)"
        )
    page.goto("/cards/vanguard/blaster-blade/")
    page.locator(".face-text").evaluate("text => text.append(text.textContent.repeat(3))")
    face, foot = (page.locator(part).bounding_box() for part in (".face", ".face-foot"))
    assert foot["y"] + foot["height"] <= face["y"] + face["height"]
