"""Claims and merges."""

from datetime import date

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.tournaments.leagues.seasons import ABCD, count, place, player, run, table
from tests.tournaments.running import entry, pair, play, seat, statuses, tables, together
from tournaments.events import attendance, entries, penalties, roster, services
from tournaments.events.entrants import pasted
from tournaments.events.models import Entry, Player, Team
from tournaments.leagues import divisions, finals
from tournaments.leagues.adjustments import adjust
from tournaments.leagues.claims import approve_claim, claim_player, dismiss_claim
from tournaments.leagues.duplicates import likely_duplicates
from tournaments.leagues.forms import FinalForm
from tournaments.leagues.merging import merge
from tournaments.leagues.models import Claim
from tournaments.leagues.tables import table_of


def run_with(season, user, names):
    event = run(season, names, rounds=0)
    entries.sign_up(event=event, by=user)
    play(event)
    services.finish_event(event=event, by=SYSTEM)


def test_a_browser_with_every_link_claims_at_once(season, cast, as_user):
    first, second = (run(season, ["Ann", "Bob"]) for _ in range(2))
    browser, ann = as_user(cast.player), player(season, "Ann")
    assert "Claim the results of Ann" not in browser.get(first.get_absolute_url()).text
    browser.get(f"/g/{seat(first, 'Ann').link}/")
    assert "Claim the results of Ann" in browser.get(first.get_absolute_url()).text
    browser.post(f"/players/{ann.pk}/claim/")
    assert (player(season, "Ann").user, Claim.objects.count()) == (None, 1)  # one link of two proves nothing
    browser.get(f"/g/{seat(second, 'Ann').link}/")
    browser.post(f"/players/{ann.pk}/claim/")
    assert (player(season, "Ann").user, Claim.objects.count()) == (cast.player, 0)


def test_a_name_without_seats_is_never_claimed_at_once(season, cast):
    [ann] = roster.add_regulars(organisation=season.organisation, names=["Ann"], by=SYSTEM)
    assert claim_player(player=ann, by=cast.player) == Claim.objects.get()


def test_an_organiser_approves_one_claim_and_the_others_go(season, cast, as_user):
    count(season, "Ann>Bob")
    mine, theirs = (
        claim_player(player=player(season, "Ann"), note="Red sleeves", by=u)
        for u in (cast.player, cast.outsider)
    )
    page = season.organisation.get_absolute_url()
    assert ["Red sleeves" in as_user(u).get(page).text for u in (cast.organiser, cast.judge)] == [True, False]
    approve_claim(claim=mine, by=cast.organiser)
    assert (player(season, "Ann").user, Claim.objects.count()) == (cast.player, 0)
    with pytest.raises(Refused, match="already belongs to another account"):
        approve_claim(claim=theirs, by=cast.organiser)


def test_a_declined_claim_changes_nothing(season, cast):
    count(season, "Ann>Bob")
    dismiss_claim(claim=claim_player(player=player(season, "Ann"), by=cast.player), by=cast.organiser)
    assert (player(season, "Ann").user, Claim.objects.count()) == (None, 0)


def test_a_claim_merges_with_the_player_that_the_user_already_is(season, cast):
    count(season, "Ann>Bob")
    run_with(season, cast.player, ["Bob"])
    with pytest.raises(Refused, match="both played in Winter, event 2"):
        claim_player(player=player(season, "Bob"), by=cast.player)
    approve_claim(claim=claim_player(player=player(season, "Ann"), by=cast.player), by=cast.organiser)
    assert sorted(table(season)) == [("Ann", 9 + 4), ("Bob", 4 + 9)]
    assert cast.player.players.get().name == "Ann"


def test_a_merge_loses_nothing(season, new_season, cast):
    count(season, "Jon_Smith>Bob")
    event = run(season, ["John Smith", "Zed"], finish=False)
    penalties.give_penalty(seat=seat(event, "John Smith"), kind="warning", reason="Slow", by=SYSTEM)
    services.finish_event(event=event, by=SYSTEM)
    adjust(season=season, name="John Smith", points=2, reason="Judged", by=SYSTEM)
    place(season.divisions.get(), ["John Smith"])
    divisions.add_division(season=season, name="Rest", by=SYSTEM)
    other = new_season()
    place(other.divisions.get(), ["Jon Smith"])
    place(divisions.add_division(season=other, name="Rest", by=SYSTEM), ["John Smith"])
    john, jon, link = (
        player(season, "John Smith"),
        player(season, "Jon Smith"),
        seat(event, "John Smith").link,
    )
    roster.edit_player(player=john, name=john.name, club="North", is_regular=True, by=SYSTEM)
    claim_player(player=john, by=cast.player)

    merge(duplicate=john, into=jon, by=cast.organiser)
    jon.refresh_from_db()
    assert table(season) == [("Jon Smith", 9 + 9 + 2)]
    assert (table(other), table(other, 1)) == ([("Jon Smith", 0)], [])
    assert [each.reason for each in penalties.history_of(jon)] == ["Slow"]
    assert (jon.club, jon.is_regular, jon.claims.count(), seat(event, "Jon Smith").link) == (
        "North",
        True,
        1,
        link,
    )
    assert not Entry.objects.filter(name="John Smith").exists()


def test_a_merge_knows_all_that_points_at_a_player_or_team():
    def relations(model):
        return {field.name for field in model._meta.get_fields(include_hidden=True) if field.one_to_many}

    assert relations(Player) == {"seats", "members", "adjustments", "claims", "spellings"}
    assert relations(Team) == {"entries", "members", "adjustments", "spellings"}


def test_old_spellings_mean_the_player_who_was_kept(season):
    count(season, "Rob>Zed", "Bobby>Zed", "Bob>Zed")
    merge(duplicate=player(season, "Rob"), into=player(season, "Bobby"), by=SYSTEM)
    merge(duplicate=player(season, "Bobby"), into=player(season, "Bob"), by=SYSTEM)
    count(season, "ROB>Zed")
    run(season, ["bobby", "Zed"])
    assert table(season) == [("Bob", 5 * 9), ("Zed", 5 * 4)]
    with pytest.raises(Refused, match="“Rob” and “Bob” have been merged"):
        count(season, "Rob>Bob")
    with pytest.raises(Refused, match="twice"):
        run(season, ["Rob", "Bob"])


def test_two_people_are_not_merged(season, new_season, cast):
    run_with(season, cast.player, ["Ann"])
    run_with(season, cast.opponent, ["Bob"])
    count(elsewhere := new_season(organisation="Elsewhere"), "Ann>Bob")
    for one, other, said in [
        (player(season, "player"), player(season, "opponent"), "different accounts"),
        (player(season, "player"), player(season, "Ann"), "both played"),
        (player(season, "Ann"), player(season, "Ann"), "other than Ann"),
        (player(elsewhere, "Ann"), player(season, "Ann"), "of one organisation"),
    ]:
        with pytest.raises(Refused, match=said):
            merge(duplicate=one, into=other, by=cast.organiser)
    merge(duplicate=player(season, "player"), into=player(season, "Bob"), by=cast.organiser)
    assert player(season, "Bob").user == cast.player


def test_teams_merge_too(new_season, tag):
    season = new_season(format=tag)
    run(season, ["Knights: Ann, Bob", "Rooks: Cy, Di"])
    count(season, "The_Knights>Rooks")
    adjust(season=season, name="The Knights", points=-1, reason="Late", by=SYSTEM)
    [pair] = likely_duplicates(season.organisation, teams=True)
    merge(duplicate=pair.other, into=pair.one, by=SYSTEM)
    assert table(season) == [("Knights", 17), ("Rooks", 8)]
    assert Entry.objects.filter(name="Knights").count() == 2


def warn(event, name):
    penalties.give_penalty(seat=seat(event, name), kind="warning", reason="Late", by=SYSTEM)


def merge_players(season, duplicate, into):
    merge(duplicate=player(season, duplicate), into=player(season, into), by=SYSTEM)


@pytest.mark.parametrize(("duplicate", "into"), [("Jon Smith", "John Smith"), ("John Smith", "Jon Smith")])
def test_a_no_show_merges_with_the_spelling_that_played(season, duplicate, into):
    event = run(season, ["Jon Smith", "John Smith", "Zed"], rounds=0)
    warn(event, "Jon Smith")
    attendance.mark_no_show(entry=entry(event, "Jon Smith"), by=SYSTEM)
    play(event)
    services.finish_event(event=event, by=SYSTEM)
    link = seat(event, "John Smith").link
    [likeness] = likely_duplicates(season.organisation, teams=False)
    assert (likeness.one.name, likeness.other.name) == ("John Smith", "Jon Smith")
    merge_players(season, duplicate, into)
    assert (table(season), event.entries.count()) == ([(into, 9), ("Zed", 4)], 2)
    assert (seat(event, into).link, seat(event, into).penalties.get().reason) == (link, "Late")


def test_a_merge_before_round_one_frees_a_place_and_keeps_the_payment(season):
    event = run(season, ["Jon", "John"], rounds=0)
    services.change_event(event=event, cap=2, by=SYSTEM)
    event.entries.filter(name="Jon").update(paid=True)
    entries.add_players(event=event, names=["Zed"], by=SYSTEM)
    event.entries.filter(name="Zed").update(status="waiting")
    merge_players(season, "Jon", "John")
    assert (statuses(event), entry(event, "John").paid) == ({"John": "entered", "Zed": "entered"}, True)


def test_a_preview_is_paired_again_after_a_merge(season):
    event = run(season, ["A", "B", "Z"], rounds=0)
    pair(event, preview=True)
    merge_players(season, "B", "A")
    assert tables(event.rounds.get()) == {"AZ"}


def test_missed_rounds_do_not_stop_a_merge_but_a_bye_does(season):
    event = run(season, ["A", "B", "C"], rounds=0)
    services.change_event(event=event, missed_rounds="losses", by=SYSTEM)
    met, alone = sorted(tables(play(event)), key=len, reverse=True)
    entries.add_players(event=event, names=["Late"], by=SYSTEM)
    assert "Late" in tables(event.rounds.get())
    with pytest.raises(Refused, match="both played"):
        merge_players(season, alone, met[0])
    merge_players(season, "Late", alone)
    assert tables(event.rounds.get()) == {met, alone}


def test_one_who_sits_a_round_robin_round_out_holds_a_place(new_event):
    event = new_event("ABC", preset="round-robin")
    met = max(tables(play(event)), key=len)
    [resting] = set("ABC") - set(met)
    with pytest.raises(Refused, match="both played"):
        merge_players(event, resting, met[0])


@pytest.fixture
def knights_twice(new_season, tag):
    season = new_season(format=tag)
    event = run(season, ["Knights: Ann, John", "Rooks: Cy, Di", "The Knights: Jon, Eve"], rounds=0)
    warn(event, "Jon")
    attendance.mark_no_show(entry=entry(event, "The Knights"), by=SYSTEM)
    play(event)
    services.finish_event(event=event, by=SYSTEM)
    return season, event


def test_a_seat_of_a_team_that_never_played_gives_way(knights_twice):
    season, event = knights_twice
    merge_players(season, "John", "Jon")
    assert (seat(event, "Jon").entry.name, seat(event, "Jon").penalties.count()) == ("Knights", 1)
    assert [str(each) for each in entry(event, "The Knights").seats.all()] == ["Eve"]


def test_a_team_that_never_played_gives_way_and_its_penalties_stay(knights_twice):
    season, event = knights_twice
    [likeness] = likely_duplicates(season.organisation, teams=True)
    merge(duplicate=likeness.one, into=likeness.other, by=SYSTEM)
    assert table(season) == [("The Knights", 9), ("Rooks", 4)]
    assert [str(each) for each in entry(event, "The Knights").members] == ["Ann", "John"]
    assert [each.reason for each in penalties.history_of(player(season, "Jon"))] == ["Late"]


def test_two_halves_of_a_team_become_one_before_round_one(new_season, tag):
    event = run(new_season(format=tag), ["Rooks: Cy, Di"], rounds=0)
    entries.add_entrants(event=event, entrants=pasted("Knights: Ann\nNights: Bob", teams=True), by=SYSTEM)
    merge(duplicate=entry(event, "Nights").team, into=entry(event, "Knights").team, by=SYSTEM)
    assert {n: str(each) for n, each in entry(event, "Knights").lineup.items()} == {1: "Ann", 2: "Bob"}


def test_likely_duplicates(season):
    count(season, "José_Núñez>Ann_Smith Katherine>Tom_Baker Tim_Baker>Lee Bo_Smith>Sam")
    count(season, "Nunez_Jose>A._Smith Katharine>Zed Lee_(2)>Sam_Wu")
    found = {
        frozenset((str(each.one), str(each.other)))
        for each in likely_duplicates(season.organisation, teams=False)
    }
    pairs = [
        "José Núñez/Nunez Jose",
        "Ann Smith/A. Smith",
        "Katherine/Katharine",
        "Lee/Lee (2)",
        "Sam/Sam Wu",
    ]
    assert found == {frozenset(pair.split("/")) for pair in pairs}  # the Bakers have met, and so are two


def test_merges_in_both_directions_at_once_leave_one_player(transactional_db, season):
    count(season, "Ann>Bob", "Anne>Bob")

    def merging(one, other):
        duplicate, into = player(season, one), player(season, other)
        return lambda: merge(duplicate=duplicate, into=into, by=SYSTEM)

    assert together(merging("Ann", "Anne"), merging("Anne", "Ann")) == 1
    assert [points for _, points in table(season)] == [18, 8]


def test_two_claims_approved_at_once_give_one_owner(transactional_db, season, cast):
    count(season, "Ann>Bob")
    made = [claim_player(player=player(season, "Ann"), by=user) for user in (cast.player, cast.outsider)]
    assert together(*(lambda claim=claim: approve_claim(claim=claim, by=SYSTEM) for claim in made)) == 1


def test_an_old_spelling_moves_its_player_between_divisions_of_fixtures(season, new_season):
    count(season, "Rob>Zed", "Bob>Zed")
    merge_players(season, "Rob", "Bob")
    league = new_season(kind="fixtures")
    place(league.divisions.get(), ["Bob", "Zed"])
    place(divisions.add_division(season=league, name="Rest", by=SYSTEM), ["Rob"])
    assert (table(league), table(league, 1)) == ([("Zed", 0)], [("Bob", 0)])


def test_a_final_follows_its_seeds_and_absentees_through_a_merge(season):
    count(season, ABCD)
    roster.add_regulars(organisation=season.organisation, names=["Ann", "Bob"], by=SYSTEM)
    division = season.divisions.get()
    finals.seed_final(division=division, size=2, date=date(2026, 3, 1), without=["B"], by=SYSTEM)
    merge_players(season, "A", "Ann")
    merge_players(season, "B", "Bob")
    merged = table_of(division)
    assert (FinalForm(table=merged).initial["without"], finals.is_out_of_step(merged)) == (["Bob"], False)
