"""From a new site to a tournament whose match a worker plays, by clicking as people would."""

import json

from playwright.sync_api import expect

from tests import data

PLAYERS = ("ada", "bo", "cy", "di", "<b>Eve")
PASSWORD = "stand-up-the-vanguard"


def inputs(folder):
    """The card file and four deck lists: the real ones if they are here, or else our own."""
    cards = data.SHARED / "vanguard" / "classic-cards.json"
    if cards.exists():
        return cards, [(cards.parent / "decks" / f"TD0{n}.txt").read_text() for n in (1, 2, 3, 4)]
    (folder / "cards.json").write_text(data.card_file(data.WINGAL, data.ODDITY))
    return folder / "cards.json", [data.TD01, data.TD02, data.TD03, data.TD04]


def follow(control):
    """Clicks, and lets any page that this opens finish loading.

    A bare click returns before that page's scripts have run, and Chromium may miss a route that is set then.
    """
    control.click()
    control.page.wait_for_load_state()


def link(page, name):
    follow(page.get_by_role("link", name=name, exact=True).first)


def button(page, name):
    follow(page.get_by_role("button", name=name, exact=True))


def journey(site, new_page):
    cards, lists = inputs(site.home)
    organiser = sign_in_as_owner(site, new_page)
    import_cards(organiser, cards)
    create_event(organiser)
    players = {}
    for name, text in zip(PLAYERS, lists, strict=False):
        players[name] = page = sign_up(site, new_page, name)
        paste_deck(page, f"{name}’s deck", text)
        take_out_a_trigger_and_put_it_back(page)
        enter(page, f"{name}’s deck", name)
    add_a_walk_in(organiser)
    play_round_one(organiser, players)
    play_round_two(organiser)
    read_the_game(site, organiser)


def sign_in_as_owner(site, new_page):
    page = new_page(site.url)
    page.goto(site.owner_link)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    button(page, "Set password")
    return page


def import_cards(page, cards):
    link(page, "Get the rest")
    page.get_by_label("Card files").set_input_files(cards)
    button(page, "Import")
    expect(page.get_by_text("The import is done.")).to_be_visible()
    link(page, "Browse the cards")
    page.get_by_label("Search", exact=True).fill("TD01/009EN")
    button(page, "Search")
    follow(page.locator(".card-grid a"))  # strict: it fails if Wingal was doubled
    expect(page.get_by_role("heading", name="Wingal")).to_be_visible()
    expect(page.locator("section", has_text="Printed text")).to_contain_text("+4000")
    expect(page.get_by_text("How the engine plays this")).to_be_visible()


def create_event(page):
    link(page, "Events")
    link(page, "New event")
    page.get_by_label("Name", exact=True).fill("Friday fight")
    button(page, "Create event")


def sign_up(site, new_page, name):
    page = new_page(site.url)
    page.goto("/decks/new/")
    link(page, "Sign in")
    link(page, "Create an account")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    button(page, "Create account")
    link(page, "Decks")
    link(page, "New deck")
    return page


def paste_deck(page, name, text):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Deck list").fill(text)
    expect(page.locator(".verdict")).to_have_text("Legal in Vanguard Classic")
    button(page, "Save deck")


def take_out_a_trigger_and_put_it_back(page):
    trigger = page.locator(".deck-sections section", has_text="Triggers").locator("li").first
    trigger.get_by_role("button", name="Take out one").click()
    expect(page.locator(".checks .failed p")).to_contain_text(
        [
            "The deck has 49 cards, not 50. Add 1.",
            "The deck has 15 triggers, and must have exactly 16. Add 1.",
        ]
    )
    trigger.get_by_role("button", name="Add one").click()
    expect(page.locator(".verdict")).to_have_text("Legal in Vanguard Classic")


def enter(page, deck, name):
    link(page, "Events")
    link(page, "Friday fight")
    page.get_by_label("Deck", exact=True).select_option(label=deck)
    button(page, f"Enter as {name}")
    expect(page.get_by_text("You are in.")).to_be_visible()


def add_a_walk_in(page):
    page.get_by_label("Add players").fill(PLAYERS[-1])
    button(page, "Add")
    expect(page.get_by_role("heading", name="Players (5)")).to_be_visible()


def names_at(page, table):
    return page.locator(f"#table-{table} .sides a").all_inner_texts()


def points(page):
    rows = page.locator("#standings tbody tr")
    expect(rows).to_have_count(5)
    return {row.locator("th a").inner_text(): row.locator("td").all_inner_texts() for row in rows.all()}


def report_first_named_wins(page, table):
    follow(page.locator(f"#table-{table}").get_by_role("button").first)
    expect(page.locator(f"#table-{table}")).to_contain_text("1–0")


def play_round_one(organiser, players):
    button(organiser, "Pair round 1")
    bye = organiser.locator("#pairings li", has_text="Bye").get_by_role("link").inner_text()
    (winner, loser), (other_winner, other_loser) = (names_at(organiser, table) for table in (1, 2))
    button(organiser, "Pair round 2")
    expect(organiser.get_by_text("Round 1 has no result yet for tables 1, 2.")).to_be_visible()

    reporter = players.get(loser) or players[winner]
    button(reporter, f"{winner} wins")
    button(organiser, f"Accept: {winner} wins")
    expect(reporter.get_by_text(f"Result: {winner} wins")).to_be_visible()
    report_first_named_wins(organiser, 2)

    # Rank, points, chart, record, OMW. A loser's opponent won everything; a winner's is raised to a third.
    table = {name: (cells[1], cells[4]) for name, cells in points(organiser).items()}
    won, lost = ("3", "33.3%"), ("0", "100.0%")
    assert table == {winner: won, other_winner: won, bye: ("3", "0.0%"), loser: lost, other_loser: lost}


def play_round_two(page):
    button(page, "Pair round 2")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    simulated, reported = (2, 1) if PLAYERS[-1] in names_at(page, 1) else (1, 2)
    report_first_named_wins(page, reported)
    link(page, f"Open table {simulated}")


def step_to_turn(page, last):
    """From the start of a replay, which is turn 1 already in a game whose set-up has no choices."""
    menu = page.locator(".replay-place select[name=turn]")
    for turn in range(int(menu.input_value()) + 1, last + 1):
        link(page, "Next turn")
        expect(menu).to_have_value(str(turn))


def read_the_game(site, page):
    worker = site.worker("bulk")
    worker.suspend()  # a game takes milliseconds, and the page should be seen waiting for it
    try:
        button(page, "Simulate this match")
        expect(page.get_by_role("progressbar")).to_be_visible()
    finally:
        worker.resume()
    expect(page.get_by_role("status").filter(has_text="wins")).to_contain_text("Simulated")
    winner = page.get_by_role("status").filter(has_text="wins").inner_text().split(" wins")[0]

    link(page, "Read turn by turn")
    step_to_turn(page, 2)
    link(page, "The end")
    expect(page.locator(".replay-log .is-now").last).to_contain_text(f"Victory for {winner}")

    with page.expect_download() as download:
        link(page, "Download the record")
    assert json.loads(site.run("replay", download.value.path(), "--json").stdout)["valid"]
    link(page, "Friday fight")
    expect(page.locator("#pairings")).to_contain_text("Simulated")
    assert sum(int(cells[1]) for cells in points(page).values()) == 2 * 3 * 3
