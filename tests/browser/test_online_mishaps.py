"""The live board under real hands: reloads, second tabs, double clicks, restarts, keys and clocks."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button, sign_in_as_owner
from tests.browser.looks import assert_looks_right
from tests.browser.playing import (
    LAPTOP,
    PHONE,
    SLOW_THINKER,
    action_of,
    answer,
    eager,
    idle,
    is_offered,
    join,
    log_of,
    move,
    offer_button,
    open_challenge,
    play,
    question,
    spot,
    verdict_of,
)

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


def sit_down(ann, bob, **terms):
    for page in (ann, bob):
        page.context.add_init_script(SLOW_THINKER)
    open_challenge(ann, "Ann", **terms)
    join(bob, ann.url, "Bob")
    for page in (ann, bob):
        expect(page.locator(".mat")).to_be_visible()
        page.wait_for_load_state()
    return {ann: eager, bob: eager}


def version(page):
    """How many actions the server has taken."""
    return page.request.get(f"/api/v1/tables/{page.url.split('/')[-2]}/").json()["version"]


def rides_in(page):
    return sum(" rides " in line for line in log_of(page))


def test_a_reload_a_second_tab_and_a_double_click_lose_and_repeat_nothing(new_site, new_page):
    players = sit_down(new_page(new_site.url, **LAPTOP), new_page(new_site.url, **LAPTOP))
    page = play(players, until=is_offered("ride"))
    asked, told = question(page), log_of(page)
    page.reload()
    assert (question(page), log_of(page)) == (asked, told)

    # The second tab hears nothing of the ride, and then answers the same question otherwise.
    tab, held = page.context.new_page(), []
    tab.route(
        page.url, lambda route: held.append(route) if "x-seen" in route.request.headers else route.continue_()
    )
    tab.goto(page.url)
    assert question(tab) == asked
    while not held:
        tab.wait_for_timeout(50)
    answer(tab, asked, idle(asked["offers"]))  # it waits behind the poll
    expect(tab.locator(".table-choices[aria-busy]")).to_be_visible()
    assert_looks_right(tab, "board-sending")
    move(page, eager)
    ridden = version(page)
    held[0].fulfill(status=204)
    expect(tab.get_by_role("alert")).to_have_text("The game has moved on since that choice was offered.")
    assert (question(tab), rides_in(tab), version(page)) == (question(page), 1, ridden)
    tab.close()

    # The second click of a slow double click lands on the next question's button.
    page, sent = play(players, until=is_offered("ride")), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    asked = question(page)
    offer_button(page, asked, idle(asked["offers"])).click()
    expect(page.locator(f".table-choices:not(#{asked['id']}, [aria-busy])")).to_be_visible()
    asked, before = question(page), version(page)
    offer_button(page, asked, idle(asked["offers"])).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert (question(page), version(page), len(sent)) == (asked, before, 1)
    offer_button(page, asked, idle(asked["offers"])).dblclick()
    expect(page.locator(f"#{asked['id']}")).to_have_count(0)
    assert len(sent) == 2


def test_a_move_made_while_the_server_is_down_arrives_once_it_is_back(site, browser):
    site.serve()
    ann, bob = (browser.new_context(base_url=site.url, **LAPTOP).new_page() for _ in range(2))
    players = sit_down(ann, bob)
    page = play(players, until=is_offered("ride"))
    asked, told = question(page), log_of(page)

    site.stop()
    answer(page, asked, eager(asked["offers"]))
    for each in players:
        expect(each.get_by_role("alert")).to_have_text("The site cannot be reached. Trying again…")
    site.serve()

    for each in players:
        expect(each.locator("#table-log")).to_contain_text(" rides ")
        expect(each.get_by_role("alert")).to_be_hidden()
        assert rides_in(each) == 1
    assert log_of(page)[: len(told)] == told
    play(players, until=is_offered("attack"))


def test_a_move_whose_answer_is_lost_is_not_made_twice(new_site, browser):
    ann, bob = (browser.new_context(base_url=new_site.url, **LAPTOP).new_page() for _ in range(2))
    page = play(sit_down(ann, bob), until=is_offered("ride"))
    ridden = []
    page.route(
        "**/move/", lambda route: (route.fetch(), ridden.append(version(page)), route.abort()), times=1
    )
    move(page, eager)
    assert (rides_in(page), [version(page)]) == (1, ridden)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_keys_are_enough(new_site, new_page):
    page, bob = new_page(new_site.url, **LAPTOP), new_page(new_site.url, **LAPTOP)
    players = dict.fromkeys(sit_down(page, bob), idle)  # so that the game outlasts any bad hand
    play(players, until=lambda _: is_offered("call")(page))
    asked = question(page)
    call = eager(asked["offers"])
    spot(page, call["source"], "can-act").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".table-offers .button:focus")).to_contain_text("Call")
    page.keyboard.press("Escape")
    expect(page.locator(".is-picked")).to_have_count(0)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#table-log")).to_contain_text("Ann calls")

    play(players, until=lambda _: is_offered("pass")(page) and not question(page)["isLone"])
    asked = question(page)
    page.keyboard.press("p")
    expect(page.locator(f"#{asked['id']}")).to_have_count(0)


def spendthrift(offers):
    """Never rides, and calls all that it can to one circle, so that it soon has nothing to guard with."""
    calls = (each for each in offers if action_of(each)["do"] == "call")
    return next((each for each in calls if action_of(each)["to"] == "back-centre"), idle(offers))


def test_a_question_with_no_choice_answers_itself_as_slowly_as_the_player_would(new_site, new_page):
    ann, bob = new_page(new_site.url, **LAPTOP), new_page(new_site.url, **LAPTOP)
    sit_down(ann, bob)
    play({ann: spendthrift, bob: eager}, until=lambda _: question(ann)["isLone"])
    asked = question(ann)
    ann.clock.install()
    ann.reload()
    ann.clock.fast_forward("45:00")
    assert question(ann) == asked
    ann.clock.fast_forward("30:00")
    expect(ann.locator(f"#{asked['id']}")).to_have_count(0)


def test_a_best_of_three_with_a_judge_a_spectator_and_a_rematch(new_site, new_page):
    ann, bob, spectator = (new_page(new_site.url, **screen) for screen in (PHONE, LAPTOP, PHONE))
    players = sit_down(ann, bob, best_of="Best of three", clock="10 minutes each")
    play(players, until=is_offered("ride"))
    spectator.goto(ann.url)
    expect(spectator.get_by_text("Watching")).to_be_visible()
    expect(spectator.locator(".table-clock.is-ticking")).to_have_text(re.compile(r"^9:\d\d$"))

    judge = sign_in_as_owner(new_site, new_page)
    judge.goto(ann.url)
    button(judge, "Pause play")
    for page in (ann, bob, spectator):
        expect(page.get_by_text("Play is paused")).to_be_visible()
        expect(page.locator(".is-ticking, .can-act")).to_have_count(0)
    judge.get_by_text("Give time").click()
    judge.get_by_label("Minutes").fill("20")
    button(judge, "To Bob")
    expect(ann.locator("[data-plate='1'] .table-clock")).to_have_text(re.compile(r"^(29:\d\d|30:00)$"))
    assert_looks_right(judge, "board-judge")
    button(judge, "Resume play")

    bob.get_by_role("button", name="Concede the game").dblclick()
    for page in players:
        expect(page.get_by_role("heading", name="Ann 1–0 Bob")).to_be_visible()
    expect(spectator.locator(".table-verdict")).to_have_text("Ann wins game 1")
    for page in players:
        button(page, "I am ready")
    for page in players:
        expect(page.locator(".table-verdict")).to_have_count(0)
    play(players, until=is_offered("ride"))
    assert not any("concedes" in line for line in log_of(ann))

    button(bob, "Concede the match")
    assert [verdict_of(page) for page in (ann, spectator)] == ["You win the match", "Ann wins the match"]
    expect(ann.locator("[data-seed]")).to_have_count(2)
    expect(spectator.locator("[data-seed]")).to_have_count(0)
    assert_looks_right(ann, "board-over")
    button(bob, "Rematch")
    button(ann, "Join the rematch")
    for page in players:
        expect(page.get_by_role("heading", name="Ann 0–0 Bob")).to_be_visible()
