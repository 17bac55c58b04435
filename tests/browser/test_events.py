"""Whole events, run by clicking: the organiser on a laptop, and players on phones."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button, follow, link, names_at, sign_in_as_owner, sign_up
from tests.browser.looks import assert_looks_right
from tests.data import TD01, TD02

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
NAMES = ["Ann", "Bob", "Cy", "Di", "=1+1", "<b>Eve", "Flo", "Gus"]


def create(page, name, kind, players):
    link(page, "Events")
    link(page, "New event")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("radio", name=kind).check()
    page.get_by_role("textbox", name="Players").fill("\n".join(players))
    assert_looks_right(page, "new")
    button(page, "Create event")
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def tables(page):
    rows = page.locator("#pairings li[id]")
    expect(rows.first).to_be_visible()
    return {number: names_at(page, number) for number in range(1, rows.count() + 1)}


def type_result(page, line):
    page.get_by_label("Type a result").fill(line)
    page.keyboard.press("Enter")
    expect(page.locator("#typed-outcomes")).to_contain_text(f"Saved. Table {line.split()[0]} of")
    expect(page.get_by_label("Type a result")).to_have_value("")


def type_the_round(page, order, *, skip=()):
    """Whoever comes first in `order` wins. Gives the winners."""
    winners = []
    for number, names in tables(page).items():
        winners.append(min(names, key=order.index))
        if number not in skip:
            type_result(page, f"{number} {'ab'[names.index(winners[-1])]}")
    expect(page.get_by_text("All results are in.")).to_be_visible()
    return winners


def standings(page):
    rows = page.locator("#standings tbody tr").all()
    return {row.locator("th a").inner_text(): int(row.locator("td b").inner_text()) for row in rows}


def byes(page):
    return page.locator("#pairings li:not([id])", has_text="Bye").locator(".sides a").all_inner_texts()


def phone_of(organiser, new_page, site, name):
    """As if the player had scanned the code on the organiser's screen."""
    event = organiser.url
    link(organiser, name)
    link(organiser, "Deck, link and penalties")
    phone = new_page(site.url, **PHONE)
    phone.goto(organiser.get_by_label("Private link").input_value())
    organiser.goto(event)
    return phone


def test_a_nine_player_swiss_with_a_late_entry_a_drop_a_corrected_result_and_a_top_4(site, new_page):
    page = sign_in_as_owner(site.serve(), new_page)
    create(page, "Friday", "Swiss with a top 4", NAMES)
    hal, spectator = new_page(site.url, **PHONE), new_page(site.url)
    spectator.goto(page.url)
    hal.goto(page.url)
    hal.get_by_label("Your name").fill("Hal")
    button(hal, "Enter as a guest")
    expect(hal.get_by_role("img", name="QR code")).to_be_visible()
    assert_looks_right(hal, "phone-entered")
    expect(page.get_by_role("heading", name="Players (9)")).to_be_visible()  # by itself
    assert_looks_right(page, "open")
    order, points = ["Hal", *NAMES, "Ivy"], dict.fromkeys(["Hal", *NAMES, "Ivy"], 0)

    def count(winners):
        for name in winners:
            points[name] += 3

    # Round one is previewed and changed by hand, and two players report from their phones.
    button(page, "Preview")
    expect(page.get_by_text("the lowest placed of those with the fewest byes")).to_be_visible()
    page.get_by_text("Change the pairings").click()
    page.get_by_label("Pair", exact=True).fill("hal")
    page.get_by_label("With", exact=True).fill("Gus")
    button(page, "Pair by hand")
    assert_looks_right(page, "preview")
    hal.reload()
    expect(hal.get_by_text("Your table appears here")).to_be_visible()
    button(page, "Publish the pairings")
    button(page, "Start the clock")
    expect(hal.get_by_role("heading", name="Against Gus")).to_be_visible()  # by itself
    expect(hal.get_by_role("timer")).to_have_text(re.compile(r"29:\d\d"))
    expect(spectator.get_by_role("link", name="Standings", exact=True)).to_be_visible()  # a new tab
    spectator.close()
    assert_looks_right(hal, "phone-table")
    assert_looks_right(page, "round")
    gus = phone_of(page, new_page, site, "Gus")
    button(hal, "Hal wins")
    expect(gus.get_by_role("button", name="Confirm: Hal wins")).to_be_visible()
    assert_looks_right(gus, "phone-confirm")
    gus.get_by_text("That is not right").click()
    button(gus, "Gus wins")
    expect(gus.get_by_text("A judge has been told")).to_be_visible()
    link(page, "1 waiting for a judge")
    assert_looks_right(page, "judges")
    follow(page.get_by_role("link", name="reports disagree"))
    assert_looks_right(page, "match")
    hal.get_by_text("Call a judge").click()
    hal.get_by_label("What is it about?").fill("Half typed")
    page.get_by_label("Extra minutes").fill("5")
    button(page, "Give the time")
    expect(hal.get_by_text("with 5 extra")).to_be_visible()
    expect(hal.get_by_role("timer")).to_have_text(re.compile(r"3[0-4]:\d\d"))
    expect(hal.get_by_label("What is it about?")).to_have_value("Half typed")
    expect(hal.get_by_label("What is it about?")).to_be_focused()
    button(page, "Hal wins")
    expect(gus.get_by_text("Result: Hal wins")).to_be_visible()
    link(page, "Friday")
    first_round = tables(page)
    [theirs] = (number for number, names in first_round.items() if "Hal" in names)
    count(type_the_round(page, order, skip=[theirs]) + byes(page))

    # Ivy comes late, and takes a loss for round one. With her, the field is even.
    link(page, "Players")
    page.get_by_label("Add players").fill("Ivy")
    button(page, "Add")
    assert_looks_right(page, "players")
    link(page, "Overview")
    button(page, "Pair round 2")
    assert len(tables(page)) == 5
    count(type_the_round(page, order))

    # Gus drops, and a result of round one turns out to be the wrong way round.
    button(gus, "Drop")
    expect(gus.get_by_role("heading", name="Dropped")).to_be_visible()
    second_round = tables(page)
    link(page, "Round 1")
    wrong = next(number for number in first_round if number != theirs)
    winner, loser = sorted(first_round[wrong], key=order.index)
    link(page, f"Open table {wrong}")
    page.get_by_text("Correct the result").click()
    button(page, f"{loser} wins")
    points[winner] -= 3
    points[loser] += 3
    link(page, "Friday")
    link(page, "Overview")
    assert (tables(page), standings(page)) == (second_round, points)

    for number in (3, 4):
        button(page, f"Pair round {number}")
        assert "Gus" not in page.locator("#pairings").inner_text()
        count(type_the_round(page, order) + byes(page))
    assert standings(page) == points
    seeds = [name for name in standings(page) if name != "Gus"][:4]
    follow(page.locator("#standings tbody tr", has_text="Hal").locator("td a").first)
    expect(page.locator("#tiebreak-1 li")).to_have_count(4)  # Hal has had no bye
    assert_looks_right(page, "entry")
    link(page, "Friday")

    button(page, "Start the top 4")
    assert list(tables(page).values()) == [[seeds[0], seeds[3]], [seeds[1], seeds[2]]]
    type_the_round(page, seeds[::-1])
    button(page, "Pair round 6")
    expect(page.get_by_role("heading", name="Final", exact=True)).to_be_visible()
    type_the_round(page, seeds[::-1])
    button(page, "Finish event")
    assert list(standings(page))[:4] == [seeds[3], seeds[2], seeds[0], seeds[1]]
    assert_looks_right(page, "finished")
    link(page, "Bracket")
    expect(page.locator(".bout").last.locator(".winner a")).to_have_text(seeds[3])
    assert_looks_right(page, "bracket")
    link(page, "Log")
    expect(page.get_by_text(f"{loser} wins 1–0, in place of: {winner} wins")).to_be_visible()
    assert_looks_right(page, "log")
    link(page, "Share and print")
    with page.expect_download() as download:
        link(page, "The whole event, as JSON")
    assert json.loads(download.value.path().read_text())["standings"][0]["player"] == seeds[3]
    assert_looks_right(page, "share")


def register_by_pasting(page, text):
    link(page, "Register one")
    page.get_by_label("Or paste a list").fill(text)
    button(page, "Register this deck")


def test_a_six_team_tag_fight(site, new_page):
    page = sign_in_as_owner(site.serve(), new_page)
    pasted = {f"Team {letter}": (f"{letter}1", f"{letter}2") for letter in "VWXYZ"}
    create(page, "Tag night", "Tag Fight", [f"{team}: {a}, {b}" for team, (a, b) in pasted.items()])
    event = page.url
    link(page, "Settings")
    page.get_by_label("Tag Fight hands").select_option("closed")
    assert_looks_right(page, "settings")
    button(page, "Save the settings")

    # The sixth team is an account and a guest, who come together by an invitation.
    ada = sign_up(site, new_page, "ada")
    ada.goto(event)
    ada.get_by_label("Team name").fill("Knights")
    button(ada, "Enter as ada")
    register_by_pasting(ada, TD01)
    link(ada, "My table")
    button(page, "Pair round 1")
    expect(page.get_by_text("would begin without Knights (team incomplete)")).to_be_visible()
    link(page, "Change nothing")
    link(ada, "Invite a partner")
    assert_looks_right(ada, "team")
    kai = new_page(site.url, **PHONE)
    kai.goto(ada.get_by_label("Invitation link").input_value())
    kai.get_by_label("Your name").fill("Kai")
    button(kai, "Join as a guest")
    register_by_pasting(kai, TD02 + "\n1 Wingal")
    expect(kai.get_by_role("alert")).to_contain_text("51 cards")
    kai.get_by_label("Or paste a list").fill(TD02)
    button(kai, "Register this deck")
    assert_looks_right(kai, "seat")
    link(kai, "My table")
    ada.reload()
    expect(ada.get_by_text("hidden until the staff publish it")).to_have_count(1)

    members = pasted | {"Knights": ("ada", "Kai")}
    order, points, met = ["Knights", *pasted], dict.fromkeys(members, 0), set()
    for number in (1, 2, 3):
        button(page, f"Pair round {number}")
        for table, (a, b) in tables(page).items():
            seats = [f"Seat {n + 1}: {members[a][n]} v {members[b][n]}" for n in (0, 1)]
            expect(page.locator(f"#table-{table} small")).to_have_text(seats)
            met.add(frozenset((a, b)))
        if number == 1:
            expect(kai.get_by_text("Closed hands")).to_be_visible()
            kai.get_by_text("Call a judge").click()
            button(kai, "Call now")
            expect(kai.get_by_text("A judge has been called")).to_be_visible()
            button(kai, "Knights wins")
            assert_looks_right(kai, "phone-tag")
            assert_looks_right(page, "tag-round")
            for name in ("projector", "print/slips", "print/pairings", "print/links"):
                page.goto(f"{event}{name}/")
                assert_looks_right(page, name.replace("/", "-"))
            page.goto(event)
        for winner in type_the_round(page, order):
            points[winner] += 3
    assert (standings(page), len(met), points["Knights"]) == (points, 9, 9)

    button(page, "Finish event")
    link(page, "Deck lists")
    button(page, "Publish deck lists")
    kai.goto(f"{event}decks/")
    assert sorted(kai.locator("tbody th").all_inner_texts()) == ["Kagero", "Royal Paladin"]
    assert_looks_right(kai, "decks")
