"""What the pages of events show to whom, and what their forms do."""

import html
import re
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from foundation.accounts.actors import SYSTEM
from tests.data import TD01, count_queries
from tests.tournaments.running import entry, match_of, pair, placings, play, points, seat, win
from tournaments.events import deck_lists, penalties, rounds, services
from tournaments.events.forms.floor import button_value
from tournaments.events.models import Event, Score
from tournaments.events.progress import progress_of
from tournaments.events.standings import standings_of

PUBLIC = ("", "standings/", "bracket/", "decks/", "share/", "players/", "projector/", "print/pairings/")
PUBLIC += ("print/slips/", "export/event.json", "export/results.csv")


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def everything_public(client, event):
    pages = [event.get_absolute_url() + page for page in PUBLIC]
    pages += [each.get_absolute_url() for each in event.entries.all()]
    pages += [f"/matches/{pk}/" for pk in event.rounds.values_list("matches", flat=True)]
    return "".join(client.get(page).text for page in pages)


def phone_of(as_user, event, name):
    client = as_user(None)
    client.get(f"/g/{seat(event, name).link}/")
    return client


def test_no_public_page_gives_away_a_list_a_link_or_a_penalty(as_user, cast, match):
    event, mine = match.event, seat(match.event, "player")
    deck_lists.register_deck_log(seat=seat(event, "opponent"), code="SECRET7", by=cast.judge)
    penalties.give_penalty(seat=mine, kind="warning", reason="Marked sleeves", by=cast.judge)
    lists, private = ["Wingal", "Knights", "Royal Paladin", "SECRET7"], [mine.link, "Marked sleeves"]
    for reader in (None, cast.outsider):
        shown = everything_public(as_user(reader), event)
        assert [secret for secret in lists + private if secret in shown] == []
    assert "Wingal" not in everything_public(as_user(cast.opponent), event)
    services.publish_lists(event=event, published=True, by=cast.organiser)
    shown = everything_public(as_user(None), event)
    assert [secret for secret in lists + private if secret in shown] == lists


@pytest.mark.parametrize("preset", ["shop", "knockout"])
def test_a_preview_shows_only_to_the_staff(as_user, cast, new_event, preset):
    event = new_event("ABCD", preset=preset)
    address = pair(event, preview=True).matches.first().get_absolute_url()
    phone = phone_of(as_user, event, "A")
    shown = everything_public(phone, event) + phone.get(f"{event.get_absolute_url()}me/").text
    assert not re.search(r'Table 1|class="bout"|href="/matches/', shown)
    assert address in as_user(cast.judge).get(event.get_absolute_url()).text


@pytest.mark.parametrize("page", ["", "me/", "projector/"])
def test_a_poll_is_answered_only_when_there_is_news(as_user, new_event, page):
    event = new_event("ABCD")
    pair(event)
    phone, address = phone_of(as_user, event, "A"), event.get_absolute_url() + page
    seen = {"X-Seen": re.search(r'data-version="(\w+)"', phone.get(address).text)[1]}
    assert phone.get(address, headers=seen).status_code == 204
    win(match_of(event, "A"), "A")
    assert phone.get(address, headers=seen).text.startswith('<div id="live"')


def test_a_replaced_link_stops_working_in_the_browser_that_had_it(as_user, cast, new_event):
    event = new_event("AB")
    old, match = seat(event, "A"), pair(event).matches.get()
    phone = phone_of(as_user, event, "A")
    as_user(cast.judge).post(f"/seats/{old.pk}/link/")
    assert phone.get(f"/g/{old.link}/").status_code == 404
    phone.post(f"/matches/{match.pk}/result/", {"score": button_value(match, Score(1, 0))})
    assert not match.reports.exists()


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("1 a", (2, 0, 0, False)),
        (" 1B ", (0, 2, 0, False)),
        ("1 1-2", (1, 2, 0, False)),
        ("1 2 1", (2, 1, 0, False)),
        ("1 1-1-1", (1, 1, 1, False)),
        ("1 0-0", (0, 0, 1, False)),
        ("1 d", (0, 0, 1, False)),
        ("1x", (0, 0, 0, True)),
        *((line, None) for line in ("1", "12-1", "2 a", "1 3-0", "1 2", "1.1 a", "a", "１ a", "1 a b")),
    ],
)
def test_a_typed_result(as_user, cast, new_event, line, score):
    event = new_event("AB", best_of=3)
    pair(event)
    client, given = as_user(cast.judge), {"round": 1, "line": line}
    client.get(f"{event.get_absolute_url()}typed/", given)
    assert match_of(event, "A").score is None
    answer = client.post(f"{event.get_absolute_url()}typed/", given)
    assert (match_of(event, "A").score, "was not saved" in answer.text) == (score, score is None)


def test_a_typed_result_replaces_another_only_when_told_to(as_user, cast, new_event):
    event = new_event("AB")
    pair(event)
    for line, score in (("1 a", Score(1, 0)), ("1 b", Score(1, 0)), ("1 b!", Score(0, 1))):
        as_user(cast.judge).post(f"{event.get_absolute_url()}typed/", {"round": 1, "line": line})
        assert match_of(event, "A").score == score


def test_changing_an_early_bracket_result_asks_first(as_user, cast, new_event):
    event = new_event("ABCD", preset="knockout")
    play(event, 2)
    semi, client = match_of(event, "A", 1), as_user(cast.judge)
    loser = next(each.name for each in semi.entries if each.name != "A")
    given = {"score": button_value(semi, Score(semi.wins_b, semi.wins_a)), "correct": "yes"}
    asked = client.post(f"/matches/{semi.pk}/result/", given)
    assert ("these matches are reset: Final" in text_of(asked), placings(event)[0]) == (True, "A")
    again = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', asked.text))
    client.post(f"/matches/{semi.pk}/result/", again | {"confirmed": "yes"})
    final = match_of(event, loser)
    assert (final.round.number, final.score) == (2, None)


def form_values(response):
    form = response.context["form"]
    return {name: value for name in form.fields if (value := form[name].value()) is not None}


def test_a_deadline_is_typed_in_the_events_time_zone_and_survives_saving_again(as_user, cast, event):
    client, address = as_user(cast.organiser), f"{event.get_absolute_url()}settings/"
    stale = form_values(client.get(address))
    client.post(address, stale | {"time_zone": "Asia/Tokyo", "deck_deadline": "2026-01-02T09:00"})
    assert client.post(address, form_values(client.get(address)) | {"minutes": 45}).status_code == 302
    assert "changed elsewhere" in client.post(address, stale | {"minutes": 20}).text
    event.refresh_from_db()
    assert (event.deck_deadline, event.minutes) == (datetime(2026, 1, 2, 0, 0, tzinfo=UTC), 45)


def test_the_settings_of_a_running_event_can_be_saved(as_user, cast, match):
    client, address = as_user(cast.organiser), f"{match.event.get_absolute_url()}settings/"
    client.post(address, form_values(client.get(address)) | {"cut": "single", "cut_size": 2, "best_of": 3})
    assert Event.objects.values_list("cut_size", "best_of").get() == (2, 1)


def test_a_refused_list_of_players_comes_back_and_makes_no_event(as_user, cast):
    given = {"name": "Cup", "format": "vanguard-classic", "date": "2026-01-02", "preset": "shop"}
    page = as_user(cast.organiser).post("/events/new/", given | {"players": "Ann\nBob\nANN"})
    assert ("Ann\nBob\nANN" in page.text, "twice" in page.text, Event.objects.count()) == (True, True, 0)


def test_an_unreadable_results_file_is_named_with_its_line(as_user, cast):
    upload = SimpleUploadedFile("r.csv", b"round,player_a,player_b,wins_a,wins_b,draws\n1,Ann,Bob,x,0,0\n")
    given = {"name": "Cup", "format": "vanguard-classic", "date": "2026-01-02", "tiebreaks": "omw"}
    page = as_user(cast.organiser).post(
        "/events/import/", given | {"floor": "1/3", "team_size": 1, "file": upload}
    )
    assert ("r.csv, line 2" in page.text, Event.objects.count()) == (True, 0)


def test_regulars_are_ticked_in(as_user, cast, new_event):
    client, last_week, event = as_user(cast.organiser), new_event("ABC"), new_event("A")
    client.post(f"{last_week.get_absolute_url()}regulars/")
    assert re.findall(r'name="regulars" value="(\w+)"', client.get(event.get_absolute_url()).text) == [
        "B",
        "C",
    ]
    client.post(f"{event.get_absolute_url()}players/", {"regulars": ["C"]})
    assert seat(event, "C").player == seat(last_week, "C").player


def test_a_guest_pastes_a_deck(as_user, new_event):
    event = new_event("AB")
    phone_of(as_user, event, "A").post(seat(event, "A").get_absolute_url(), {"text": TD01})
    assert seat(event, "A").deck_accepted


def test_a_tiebreak_is_explained_by_each_opponents_points(as_user, new_event):
    event = new_event("ABCD", preset="round-robin")
    play(event, 3)
    assert points(event) == {"A": 9, "B": 6, "C": 3, "D": 0}
    shown = text_of(as_user(None).get(entry(event, "A").get_absolute_url()))
    for words in (
        "44.4%",
        "B 6 of 9 points 66.7%",
        "C 3 of 9 points 33.3%",
        "D 0 of 9 points, raised to 1/3",
    ):
        assert words in shown


@pytest.mark.parametrize(
    ("chosen", "played", "steps"),
    [
        ({}, 1, ["round", "finish"]),
        ({}, 2, ["finish", "round"]),
        ({"preset": "top-4"}, 2, ["cut", "finish", "round"]),
        ({"preset": "round-robin"}, 3, ["finish"]),
        ({"preset": "knockout"}, 1, ["round"]),
        ({"preset": "knockout"}, 2, ["finish"]),
        ({"preset": "knockout", "cut": "double"}, 3, ["round"]),
        ({"preset": "knockout", "cut": "double"}, 4, ["finish"]),
    ],
)
def test_the_next_step_is_offered_first(new_event, chosen, played, steps):
    event = new_event("ABCD", **chosen)
    play(event, played)
    assert progress_of(event, standings_of(event)).steps == steps


def test_the_staff_are_warned_before_and_after_a_round_with_rematches(as_user, cast, new_event):
    event, client = new_event("ABCD"), as_user(cast.organiser)
    play(event, 2)
    assert "rematch" not in client.get(event.get_absolute_url()).text
    play(event)
    assert "likely to have rematches" in client.get(event.get_absolute_url()).text
    pair(event)
    assert "Tables with a rematch: 1, 2." in client.get(event.get_absolute_url()).text


@pytest.mark.parametrize("preset", ["top-4", "trios"])
def test_a_larger_field_takes_no_more_queries(as_user, cast, new_event, preset):
    def queries(size):
        names = [f"T{n}: A{n}, B{n}, C{n}" if preset == "trios" else f"A{n}" for n in range(size)]
        event, client = new_event(names, preset=preset), as_user(cast.organiser)
        pages = [event.get_absolute_url() + page for page in (*PUBLIC, "judges/", "log/", "print/links/")]
        before = [count_queries(lambda page=page: client.get(page)) for page in pages]
        pair(event)
        return before, [count_queries(lambda page=page: client.get(page)) for page in pages]

    assert queries(4) == queries(12)


def test_a_typed_correction_needs_a_result_to_correct(as_user, cast, new_event):
    event = new_event("AB")
    pair(event)
    answer = as_user(cast.judge).post(f"{event.get_absolute_url()}typed/", {"round": 1, "line": "1 b!"})
    assert ("no result to correct" in answer.text, match_of(event, "A").score) == (True, None)


def test_a_button_of_an_undone_pairing_leads_back_with_a_word(as_user, new_event):
    event = new_event("AB")
    old, phone = pair(event).matches.get(), phone_of(as_user, event, "A")
    rounds.undo_round(event=event, by=SYSTEM)
    pair(event)
    given, mine = {"score": button_value(old, Score(1, 0))}, f"{event.get_absolute_url()}me/"
    page = phone.post(f"/matches/{old.pk}/result/", given, headers={"Referer": mine}, follow=True)
    assert "just been undone" in page.text
    assert "Against B" in page.text


@pytest.mark.parametrize("preset", ["round-robin", "knockout"])
def test_whoever_sits_a_round_out_is_told_and_listed(as_user, new_event, preset):
    event = new_event("ABC", preset=preset)
    match = pair(event).matches.get()
    [sitter] = set("ABC") - {each.name for each in match.entries}
    for page in ("", "projector/", "print/pairings/"):
        shown = text_of(as_user(None).get(event.get_absolute_url() + page))
        assert re.search(f"(round out|of the bracket): {sitter} ", shown)
    assert (
        "you sit this one out" in phone_of(as_user, event, sitter).get(f"{event.get_absolute_url()}me/").text
    )


def test_whoever_is_knocked_out_is_told(as_user, new_event):
    event = new_event("ABCD", preset="knockout")
    play(event)
    pair(event)
    assert "out of the bracket" in phone_of(as_user, event, "D").get(f"{event.get_absolute_url()}me/").text


def test_a_player_without_a_required_deck_is_warned_after_the_deadline(as_user, new_event):
    event = new_event("AB", needs_decks=True, deck_deadline=datetime(2020, 1, 1, tzinfo=UTC))
    assert (
        "registration has closed" in phone_of(as_user, event, "A").get(f"{event.get_absolute_url()}me/").text
    )


def test_the_overview_offers_no_score_that_a_game_loss_forbids(as_user, cast, new_event):
    event = new_event("AB", best_of=3)
    pair(event)
    penalties.give_penalty(seat=seat(event, "A"), kind="game-loss", reason="Late", by=SYSTEM)
    shown = text_of(as_user(cast.judge).get(event.get_absolute_url()))
    assert ("A wins 2–1" in shown, "A wins 2–0" in shown) == (True, False)
