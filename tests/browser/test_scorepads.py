"""Two phones keep a match's score over a bad connection, and a third keeps a game of its own."""

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button, follow, link, sign_up
from tests.browser.looks import assert_looks_right

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True}


@pytest.fixture(scope="module")
def new_site(module_site):
    return module_site.serve()


def tap(page, name, times=1):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).first.tap()


def expect_counts(page, **counts):
    for name, count in counts.items():
        expect(page.get_by_role("region", name=name).locator("output")).to_have_text(str(count))


def expect_status(page, text):
    expect(page.locator(".pad-status")).to_have_text(text)


def like_a_venues_sign_in_page(route):
    route.fulfill(content_type="text/html", body="<p>Welcome to our Wi-Fi")


def lose_the_answer(route):
    route.fetch()
    like_a_venues_sign_in_page(route)


def paired_phones(site, new_page):
    host = sign_up(site, new_page, "host")
    host.goto("/events/new/")
    host.get_by_label("Name", exact=True).fill("Cup")
    button(host, "Create event")
    event, phones = host.url, []
    link(host, "Settings")
    host.locator("[name=best_of]").select_option("3")
    button(host, "Save the settings")
    for name in ("Ann", "Bo"):
        phones.append(phone := new_page(site.url, **PHONE))
        phone.goto(event)
        phone.get_by_label("Your name").fill(name)
        button(phone, "Enter as a guest")
        expect(phone.get_by_role("heading", name="You have a place")).to_be_visible()
    host.goto(event)
    button(host, "Pair round 1")
    button(host, "Start the clock")
    for phone in phones:
        phone.reload()
        follow(phone.get_by_text("Open the score pad"))
        expect(phone.locator(".pad-clock")).to_contain_text("Round clock")
    return host, *phones


def test_two_phones_keep_a_best_of_three_and_report_it(new_site, new_page):
    host, ann, bo = paired_phones(new_site, new_page)
    tap(ann, "Bo: damage up", 2)
    expect_counts(bo, Ann=0, Bo=2)
    tap(bo, "Undo")
    expect_counts(ann, Ann=0, Bo=1)

    # Ann's taps reach the site but its answers are lost, so her phone sends them again and again.
    ann.route("**/taps/", lose_the_answer)
    tap(ann, "Ann: damage up")
    expect_counts(bo, Ann=1)
    expect_status(ann, "Offline: 1 tap kept")
    # Then nothing gets through. Both players note one hit, she notes another, and her page reloads.
    ann.route("**/taps/", like_a_venues_sign_in_page)
    tap(bo, "Bo: damage up")
    expect_status(bo, "Saved")
    tap(ann, "Bo: damage up", 2)
    ann.reload()
    expect_status(ann, "Offline: 3 taps kept")
    expect_counts(ann, Ann=1, Bo=3)
    ann.unroute_all(behavior="wait")
    expect(ann.get_by_role("alert")).to_contain_text("a tap was not counted")
    expect_counts(bo, Ann=1, Bo=3)

    tap(ann, "Bo: damage up", 3)
    expect_status(ann, "Saved")
    expect_counts(bo, Bo=6)
    assert_looks_right(bo, "pad")
    bo.locator(".pad-ending").dblclick()
    expect(ann.locator(".pad-game")).to_have_text("Game 2 1–0")
    expect_counts(ann, Ann=0, Bo=0)
    tap(ann, "Game to Bo")
    expect(bo.locator(".pad-game")).to_have_text("Game 3 1–1")
    tap(ann, "Game to Ann")
    tap(ann, "Report: Ann wins 2–1")
    expect(ann.get_by_text("Your opponent or the staff will confirm it.")).to_be_visible()
    expect(bo.get_by_role("button", name="Confirm: Ann wins 2–1")).to_be_visible()
    assert_looks_right(bo, "pad-over")
    tap(bo, "Confirm: Ann wins 2–1")
    expect(ann.get_by_text("Result: Ann wins 2–1")).to_be_visible()
    expect(ann.get_by_role("button", name="Undo")).to_be_disabled()

    link(host, "Open table 1")
    expect(host.get_by_role("status").filter(has_text="Ann wins")).to_contain_text("Reported")
    host.get_by_text("Its log").click()
    expect(host.locator(".pad-log .ends-a-game")).to_contain_text(["3 to Ann", "2 to Bo", "1 to Ann"])
    assert_looks_right(host, "pad-match")


def test_a_tag_fight_without_a_match_goes_on_while_the_site_is_away(new_site, new_page):
    page = new_page(new_site.url, **PHONE)
    page.goto("/pads/")
    page.get_by_label("Game").select_option("vanguard:4")
    for label, name in {"Your name": "Ann", "Your opponent": "Bo", "Your partner": "Cy"}.items():
        page.get_by_label(label).fill(name)
    assert_looks_right(page, "pads")
    button(page, "Start the pad")
    expect_status(page, "Saved")

    page.route("**/taps/", like_a_venues_sign_in_page)
    page.locator(".pad-clock").tap()
    expect(page.get_by_role("timer")).to_contain_text("29:5")
    tap(page, "Bo: damage up", 6)
    expect(page.locator(".pad-ending")).to_be_hidden()  # T4: six on one player means nothing
    tap(page, "Player 4: damage up", 3)
    tap(page, "Game 1 to Ann and Cy")
    tap(page, "Cy: damage up", 2)
    tap(page, "Undo")
    tap(page, "Face to face")
    shown = page.locator(".pad-seat output, .pad-game").all_inner_texts()

    page.unroute_all(behavior="wait")
    expect_status(page, "Saved")
    other = new_page(new_site.url, **PHONE)
    other.goto(page.url)
    expect_counts(other, Ann=0, Cy=1, Bo=0)
    assert other.locator(".pad-seat output, .pad-game").all_inner_texts() == shown
    expect(other.locator(".pad-clock")).to_contain_text("Pause")
    assert_looks_right(page, "pad-tag")
