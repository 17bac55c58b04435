"""A season of three events and a fixture league, by clicking."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.journey import button, follow, link, sign_in_as_owner, sign_up
from tests.browser.looks import assert_looks_right
from tests.browser.test_events import phone_of, type_the_round
from tests.tournaments.leagues.seasons import results_file

pytestmark = pytest.mark.browser
EVE, SUM = "<b>Eve", "=1+1"


def create(page, name, kind, **settings):
    link(page, "Leagues")
    link(page, "New league")
    follow(page.get_by_role("link", name=kind))
    expect(page.get_by_role("link", name=kind)).to_have_attribute("aria-current", "true")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Organisation").fill("Dragon's Den")
    for label, value in settings.items():
        page.get_by_label(label).fill(value)
    assert_looks_right(page, f"league-new-{kind[0]}")
    button(page, "Create league")


def run_the_event(page, order, rounds):
    """Whoever comes first in `order` wins."""
    for number in range(1, rounds + 1):
        button(page, f"Pair round {number}")
        type_the_round(page, order)
    button(page, "Finish event")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Finished")


def add_players(page, names):
    page.get_by_label("Add players").fill("\n".join(names))
    button(page, "Add")


def table(page):
    expect(page.locator(".league").first).to_be_visible()
    rows = page.locator(".league tbody tr").all()
    return [(row.locator("th a").inner_text(), int(row.locator(".points").inner_text())) for row in rows]


def test_a_three_event_season(site, new_page):
    page = sign_in_as_owner(site.serve(), new_page)
    create(
        page, "Winter", "Season of events", **{"Points by placing": "10, 6, 3x2", "Results that count": "2"}
    )

    # Ann wins both her matches. The others share the rest by their tiebreaks.
    button(page, "New event in this season")
    add_players(page, ["Ann", "Bob", EVE, SUM])
    bob = phone_of(page, new_page, site, "Bob")
    bobs_link = bob.url
    run_the_event(page, ["Ann", "Bob", EVE, SUM], rounds=2)
    link(page, "Winter")
    first = dict(table(page))
    assert (first["Ann"], sum(first.values())) == (10 + 6 + 1, 22 + 4 * 3 + 4)

    # The second event is played elsewhere, and its file misspells a name.
    link(page, "Its events")
    rounds = "Bob>Anne Di>Cy, Bob>Di Anne>Cy, Bob>Cy Anne>Di"
    upload = {"name": "away.csv", "mimeType": "text/csv", "buffer": results_file(rounds).content}
    page.get_by_label("Results file").set_input_files(upload)
    assert_looks_right(page, "league-events")
    button(page, "Import into the season")
    assert dict(table(page)) == first | {"Bob": first["Bob"] + 20, "Anne": 13, "Di": 7, "Cy": 4}
    link(page, "Dragon's Den")
    link(page, "Merge duplicates")
    assert_looks_right(page, "league-duplicates")
    button(page, "Keep Ann")
    expect(page.get_by_text("Merged Anne into Ann.")).to_be_visible()

    # In the third, Ann's 6 + 0 + 1 is her worst result, and is dropped.
    link(page, "Leagues")
    link(page, "Winter")
    button(page, "New event in this season")
    add_players(page, ["Ann", "Cy"])
    run_the_event(page, ["Cy", "Ann"], rounds=1)
    link(page, "Winter")
    expect(page.locator(".league tr", has_text="Ann").locator("s")).to_have_text("7")
    link(page, "Adjustments")
    page.get_by_label("For", exact=True).fill("ann")
    page.get_by_label("Points").fill("5")
    page.get_by_label("Reason").fill("Judged the <b>first</b> night")
    button(page, "Adjust")
    assert_looks_right(page, "league-adjustments")
    link(page, "Table")
    points = table(page)
    assert points[:3] == [("Ann", 17 + 13 + 5), ("Bob", first["Bob"] + 20), ("Cy", 4 + 14)]
    with page.expect_download() as download:
        link(page, "Download CSV")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text())))[1:]
    assert [(row[2], int(row[3])) for row in rows] == [(n.replace("=", "'="), p) for n, p in points]
    for tab in ("Charts", "Divisions", "Settings", "Log"):
        link(page, tab)
        assert_looks_right(page, f"league-{tab.lower()}")

    # Bob cannot come to the final, so Cy moves up, and wins it.
    link(page, "Table")
    link(page, "Seed a final")
    page.get_by_label("Places").fill("2")
    page.get_by_label("Bob cannot come").check()
    assert_looks_right(page, "league-final")
    button(page, "Seed the final")
    button(page, "Pair round 1")
    assert type_the_round(page, ["Cy", "Ann"]) == ["Cy"]
    button(page, "Finish event")
    link(page, "Winter")
    expect(page.locator(".crowned")).to_have_text("Champion Cy")
    assert table(page) == points
    assert_looks_right(page, "league-table")
    link(page, "Settings")
    link(page, "Start the next season")
    assert_looks_right(page, "league-next")
    link(page, "Ratings")
    assert_looks_right(page, "league-ratings")

    # Bob makes an account, and claims his results.
    bob = sign_up(site, new_page, "robert_the_long_named")
    bob.goto(bobs_link)
    link(bob, "Winter")
    link(bob, "Bob")
    bob.get_by_label("A note for the organisers").fill("I had the red sleeves")
    assert_looks_right(bob, "league-player-guest")
    button(bob, "Claim these results")
    expect(bob.get_by_text("Your claim waits")).to_be_visible()
    link(page, "Dragon's Den")
    assert_looks_right(page, "league-organisation")
    button(page, "Approve")
    expect(page.get_by_text("now belong to robert")).to_be_visible()
    bob.reload()
    expect(bob.get_by_role("heading", level=1)).to_have_text("Bob You")
    page.goto(bob.url)
    page.locator(".rivalry summary", has_text="Cy").click()
    expect(page.locator(".rivalry[open]")).to_contain_text("Won 1–0")
    assert_looks_right(page, "league-player")


def test_a_fixture_league(site, new_page):
    page = sign_in_as_owner(site.serve(), new_page)
    create(page, "Webcam league", "Fixture league")
    page.get_by_label("Name", exact=True).fill("Newcomers")
    button(page, "Add division")
    for place, (division, names) in enumerate(
        {"Division 1": "Ann\nBob\nCy\nDi", "Newcomers": f"{EVE}\n{SUM}"}.items()
    ):
        page.get_by_label("Add players, or move them here").nth(place).fill(names)
        button(page, f"Add to {division}")
        expect(page.locator(".chips")).to_have_count(place + 1)
    assert_looks_right(page, "fixtures-divisions")
    link(page, "Its page")
    ann = phone_of(page, new_page, site, "Ann")
    link(page, "fixtures page")
    assert_looks_right(page, "fixtures-unpaired")
    button(page, "Pair the fixtures")
    expect(page.locator(".fixture")).to_have_count(6 + 1)

    ann.goto(page.url)
    expect(ann.locator("#own .fixture")).to_have_count(3)
    follow(ann.locator("#own").get_by_role("link", name="Result").last)
    assert_looks_right(ann, "fixtures-match")
    button(ann, "Ann wins")
    link(ann, "Webcam league")
    expect(ann.locator("#own")).to_contain_text("To be confirmed")
    assert_looks_right(ann, "fixtures-player")
    page.reload()
    follow(page.locator(".fixture", has_text="To be confirmed").get_by_role("link", name="Result"))
    button(page, "Ann wins")
    link(page, "Webcam league")

    second = page.locator("#round-2")
    second.get_by_text("Move the deadline").click()
    due = second.get_by_label("New deadline")
    due.fill(due.input_value().replace("23:59", "18:30"))
    assert_looks_right(page, "fixtures-staff")
    button(second, "Move")
    expect(second).to_contain_text("18:30")
    link(ann, "Table")
    assert table(ann)[0] == ("Ann", 3 + 1)
    assert_looks_right(ann, "fixtures-table")
