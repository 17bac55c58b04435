"""People at the live board. They know only what their own page shows, and play by tapping it."""

import json
import re
import time

from playwright.sync_api import expect

from tests.browser.journey import follow

_STILL = {"reduced_motion": "reduce"}  # without a graphics card, the mat's flashes are costly to draw
PHONE = _STILL | {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
LAPTOP = _STILL | {"viewport": {"width": 1366, "height": 768}}
_DOUBLE_TAP = 450  # milliseconds, a little over Chromium's

# What a page does unasked depends on the deal. For players whose every choice took an hour, it waits.
SLOW_THINKER = """{
  const getItem = Storage.prototype.getItem;
  Storage.prototype.getItem = function (key) {
    return key.startsWith("thinking:") ? "[3600000]" : getItem.call(this, key);
  };
}"""

_QUESTION = """() => {
  const form = document.querySelector(".table-choices:not([aria-busy])");
  const cards = [...document.querySelectorAll("#table-mat [data-card]")]
    .map((card) => card.closest("[data-spot]")?.dataset.spot);
  const buttons = [...(form?.querySelectorAll("[name=action]") ?? [])];
  const offers = buttons.map(({ value, dataset, textContent }) =>
    ({ value, text: textContent, isTaken: cards.includes(dataset.target), ...dataset }));
  const isOver = Boolean(document.querySelector(".table-verdict"));
  return { id: form?.id, isLone: Boolean(form?.dataset.lone), offers, isOver };
}"""


def question(page):
    return page.evaluate(_QUESTION)


def press(control):
    if control.page.viewport_size == PHONE["viewport"]:
        control.tap()
    else:
        control.click()


def spot(page, name, mark):
    found = page.locator(f"#table-mat .{mark}[data-spot={json.dumps(name)}]").last
    if not found.is_visible():
        pile = page.locator("#table-mat details", has=page.locator(f"[data-spot={json.dumps(name)}]"))
        press(pile.last.locator("summary"))
    return found


def offer_button(page, asked, offer):
    return page.locator(f"#{asked['id']} [name=action][value={json.dumps(offer['value'])}]")


def answer(page, asked, offer):
    """On the mat where that can be done: the card, then its target, and a button if more is to be said."""
    gesture = offer.get("source"), offer.get("target")
    if asked["isLone"]:  # it may answer itself first
        return page.evaluate("id => document.querySelector(`#${id} [name=action]`)?.click()", asked["id"])
    if offer.get("source"):
        press(spot(page, offer["source"], "can-act"))
    if offer.get("target"):
        press(spot(page, offer["target"], "can-receive"))
        if sum((each.get("source"), each.get("target")) == gesture for each in asked["offers"]) == 1:
            return None
    if page.viewport_size == PHONE["viewport"]:
        page.wait_for_timeout(_DOUBLE_TAP)  # the board ignores the second half of one
    return press(offer_button(page, asked, offer))


def action_of(offer):
    return json.loads(offer["value"])


def idle(offers):
    return next((each for each in offers if action_of(each)["do"] == "pass"), offers[0])


def eager(offers):
    """Rides and attacks with the biggest numbers, fills empty places in front, and never guards."""

    def is_wanted(offer):
        verb, to = action_of(offer)["do"], action_of(offer).get("to", "")
        is_a_call = verb in ("call", "summon") and not offer["isTaken"] and "back" not in to
        return is_a_call or verb in ("ride", "attack", "attack-player")

    def worth(offer):
        return "vanguard" in offer.get("target", ""), max(
            map(int, re.findall(r"\d+", offer["text"])), default=0
        )

    return max(filter(is_wanted, offers), key=worth, default=idle(offers))


def move(page, choose):
    """Gives whether there was a question to answer."""
    return _move(page, question(page), choose)


def _move(page, asked, choose):
    if asked["offers"]:
        answer(page, asked, choose(asked["offers"]))
        page.wait_for_function("id => !document.getElementById(id)", arg=asked["id"])
    return bool(asked["offers"])


def play(players, until=lambda page: question(page)["isOver"], seconds=900):
    """`players` gives each page its way of choosing. It stops once `until` holds for one of them."""
    for page in players:
        expect(page.locator("#table-mat")).to_be_visible()  # it may still be leaving the waiting room
        page.wait_for_load_state()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for page, choose in players.items():
            asked = question(page)  # first, so that none is answered that `until` has not seen
            if until(page):
                return page
            assert not asked["isOver"], "The game ended first."
            if not _move(page, asked, choose):
                page.wait_for_timeout(20)
    raise AssertionError([page.locator(".table-dock").inner_text() for page in players])


def log_of(page):
    return page.locator("#table-log :is(h2, li)").all_text_contents()


def verdict_of(page):
    """Once a worker has checked the game."""
    expect(page.locator(".table-dock").get_by_role("link", name="Replay").first).to_be_visible()
    return page.locator(".table-verdict").inner_text()


def is_offered(verb):
    return lambda page: any(action_of(offer)["do"] == verb for offer in question(page)["offers"])


def _fill_in(page, name, choices, button):
    page.get_by_label("Your name").fill(name)
    for field, label in choices.items():
        page.locator(f"select[name={field}]").select_option(label=label)
    follow(page.get_by_role("button", name=button))


def open_challenge(page, name, format_="vanguard-classic", **choices):
    page.goto(f"/play/new/{format_}/")
    _fill_in(page, name, choices, "Open the table")
    expect(page.locator("#table-state")).to_be_attached()


def join(page, address, name, **choices):
    page.goto(address)
    _fill_in(page, name, choices, "Take a seat")
    expect(page.get_by_role("button", name="Take a seat")).to_have_count(0)
