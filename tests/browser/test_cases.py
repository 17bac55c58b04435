"""With real workers, an online game goes from a case on a phone to an estimate, a rewind and a ruling."""

import pytest
from playwright.sync_api import expect

from decks.games.registry import GAMES
from tests.browser.journey import button, follow, link, sign_up
from tests.browser.looks import assert_looks_right
from tests.browser.playing import PHONE, eager, is_offered, play
from tests.browser.test_online import create_online_event, enter
from tests.tournaments.disputes.cases import photo

pytestmark = pytest.mark.browser
ESTIMATE_MS = 600_000


def test_a_judge_hears_a_case_on_an_online_game_and_rewinds_it(site, new_page):
    judge = sign_up(site.serve(), new_page, "judge")
    create_online_event(judge)
    ann, bo = new_page(site.url, **PHONE), new_page(site.url, **PHONE)
    for page, name, deck in zip((ann, bo), ("Ann", "Bo"), GAMES["vanguard"].starter_decks, strict=False):
        enter(page, judge.url, name, deck)
    my_table = ann.url
    judge.reload()
    button(judge, "Pair round 1")
    link(judge, "Judges")
    for page in (ann, bo):
        page.reload()
        button(page, "Play online")
    play({ann: eager, bo: eager}, until=is_offered("call"))

    ann.goto(my_table)
    link(ann, "Open a case")
    ann.get_by_label("What happened?").fill("My phone slipped, and I rode the wrong card.")
    table = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo(size=(800, 600))}
    ann.get_by_label("Evidence").set_input_files(table)
    assert_looks_right(ann, "case-new")
    button(ann, "Open the case")
    expect(ann.get_by_role("img", name="Photo from Ann")).to_be_visible()

    follow(judge.get_by_role("link", name="Round 1, table 1"))  # the queue has kept itself up to date
    link(judge, "Online game 1")
    assert_looks_right(judge, "case-record")
    record = judge.url
    case = record.partition("records/")[0]
    asked = judge.request.post(  # the button would ask for ten times as many playouts
        case.replace("/cases/", "/api/v1/cases/") + "estimate/",
        data={"record": "online-1", "games": 100},
        headers={"X-CSRFToken": judge.locator("[name=csrfmiddlewaretoken]").first.input_value()},
    )
    assert asked.status == 202
    judge.goto(case)
    expect(judge.locator(".case-verdict")).to_contain_text("of 100 playouts", timeout=ESTIMATE_MS)
    assert_looks_right(judge, "case")
    expect(ann.get_by_text("The judges have the answer.")).to_be_visible()

    judge.goto(f"{record}?at=3")
    link(judge, "Step back")
    expect(judge.get_by_role("heading", name="After action 2 of")).to_be_visible()
    link(judge, "Rewind to here")
    judge.get_by_label("Reason").fill("Both agree that it was a slip.")
    assert_looks_right(judge, "case-decide")
    button(judge, "Give the decision")
    expect(ann.get_by_text("Game 1 is taken back to action 2.")).to_be_visible()
    expect(ann.get_by_role("heading", name="Add a statement")).to_have_count(0)
    assert_looks_right(ann, "case-decided")

    link(judge, "Publish as a ruling")
    judge.get_by_label("Question").fill("May a ride be taken back?")
    button(judge, "Propose the ruling")
    expect(judge.get_by_text("Proposed to the site's rules judges")).to_be_visible()
    link(judge, "All cases")
    assert_looks_right(judge, "cases")
