from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from cardsite.privacy import traces
from cardsite.privacy.deletion import anonymise_guest, delete_account
from decks.rulings.tasks import ImportRulings
from foundation.accounts.actors import SYSTEM, Visitor
from foundation.accounts.models import User
from foundation.audit.services import log_of
from foundation.errors import Refused
from foundation.jobs import runner
from foundation.jobs.services import enqueue
from foundation.throttles.counting import spend
from foundation.throttles.limits import PASSWORD_PROOFS
from tests.data import TD01, make_deck
from tests.privacy.lives import DAY, NAME, columns_that_match
from tests.tournaments.disputes.cases import open_on
from tests.tournaments.leagues.seasons import count, player, table
from tests.tournaments.online.sitting import format_of, starter
from tests.tournaments.running import guest, pair, seat
from tournaments.events import attendance, deck_lists, entries, organisations, penalties, roster, services
from tournaments.events.models import Organisation, Player, Seat
from tournaments.leagues import adjustments, claims, finals, merging, seasons
from tournaments.leagues.duplicates import likely_duplicates
from tournaments.simulations import jobs
from tournaments.simulations.services import simulate_match


def delete(user):
    delete_account(user=user, confirmation=user.username, by=user)


def log_lines(event):
    return [entry.details["what"] for entry in log_of(event)]


def test_a_password_confirms_and_a_name_will_not_do_for_it(cast, as_user):
    cast.player.set_password("a long passphrase")
    cast.player.save()
    client, address = as_user(cast.player), f"/api/v1/people/{cast.player.pk}/deletion/"
    assert "not your password" in client.post("/account/delete/", {"confirmation": "player"}).text
    assert client.post(address, {"confirmation": "player"}).status_code == 400
    assert User.objects.filter(username="player").exists()
    assert client.post(address, {"confirmation": "a long passphrase"}).status_code == 204
    assert not User.objects.filter(username="player").exists()
    assert client.get("/api/v1/people/me/").status_code == 401


def test_the_owner_deletes_others_but_the_last_owner_stays(cast):
    with pytest.raises(PermissionDenied):
        delete_account(user=cast.player, confirmation="player", by=cast.organiser)
    with pytest.raises(Refused, match="Type the username, player,"):
        delete_account(user=cast.player, confirmation="owner", by=cast.owner)
    delete_account(user=cast.player, confirmation="Player ", by=cast.owner)
    with pytest.raises(Refused, match="only owner"):
        delete(cast.owner)
    User.objects.create_superuser("heir")
    delete(cast.owner)
    assert not User.objects.filter(username__in=["player", "owner"]).exists()


def test_the_page_says_beforehand_what_is_under_way(cast, match, as_user):
    assert "The place in Friday is given up." in as_user(cast.player).get("/account/delete/").text
    assert "passes to judge." in as_user(cast.organiser).get("/account/delete/").text
    page = as_user(cast.owner).get("/account/delete/").text
    assert "only owner" in page
    assert 'name="confirmation"' not in page


def test_a_failure_half_way_changes_nothing(cast, match, monkeypatch):
    monkeypatch.setattr(traces.Traces, "_in_own_log", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        delete(cast.player)
    assert cast.player.decks.count() == 1
    assert seat(match.event, "player").entry.status == "entered"


def test_an_organisation_without_staff_closes_its_doors_and_an_unused_one_goes(cast, new_event):
    event = new_event("AB", repeats_weekly=True)
    organisations.set_role(organisation=event.organisation, username="judge", role="", by=cast.organiser)
    organisations.own_organisation("Unused", cast.organiser)
    delete(cast.organiser)
    event.refresh_from_db()
    assert [each.name for each in Organisation.objects.all()] == [f"Organisation {event.organisation_id}"]
    assert (event.takes_sign_ups, event.repeats_weekly, event.entries.count()) == (False, False, 2)


def test_an_organisation_passes_over_somebody_who_is_suspended(cast, event):
    organisations.set_role(organisation=event.organisation, username="outsider", role="organiser", by=SYSTEM)
    User.objects.filter(username="outsider").update(is_active=False)
    delete(cast.organiser)
    assert event.organisation.memberships.get(role="owner").user == cast.judge


def test_each_stays_one_player_whom_nobody_can_become(cast, classic, new_event):
    season = seasons.create_season(name="Spring", format=classic, by=cast.organiser)
    count(season, "Ann>Bob, Ann>Cy, Bob>Cy", "Ann>Bob, Ann>Cy, Bob>Cy", "Di>Cy")
    points = [each for _, each in table(season)]
    gone = [player(season, name) for name in ("Ann", "Bob")]
    for each in gone:
        Player.objects.filter(pk=each.pk).update(user=User.objects.create_user(each.name))
        delete(User.objects.get(username=each.name))
        each.refresh_from_db()
    first, second = (f"Deleted player {each.pk}" for each in gone)
    assert table(season) == list(zip([first, second, "Cy", "Di"], points, strict=True))

    event, newcomer = new_event(), User.objects.create_user("Ann")
    assert not entries.sign_up(event=event, by=newcomer).player.seats.exclude(entry__event=event).exists()
    for attempt in (
        lambda: claims.claim_player(player=gone[0], by=newcomer),
        lambda: merging.merge(duplicate=gone[0], into=player(season, "Di"), by=cast.organiser),
        lambda: merging.merge(duplicate=player(season, "Di"), into=gone[0], by=cast.organiser),
        lambda: roster.edit_player(player=gone[0], name="Annie", by=cast.organiser),
        lambda: entries.sign_up(event=event, name=first.lower(), by=Visitor("")),
    ):
        with pytest.raises(Refused, match="has been anonymised"):
            attempt()
    assert likely_duplicates(season.organisation, teams=False) == []
    final = finals.seed_final(division=season.divisions.get(), size=2, date=date(2026, 3, 1), by=SYSTEM)
    assert {entry.name for entry in final.entries.all()} == {"Cy", "Di"}


def test_namesakes_and_strangers_keep_their_names(cast, classic, new_event):
    ann = User.objects.create_user("Ann")
    event = new_event(["Ann Smith", "Annie"])
    own = entries.sign_up(event=event, by=ann).player
    elsewhere = services.create_event(name="Far", format=classic, date=event.date, by=cast.outsider)
    entries.add_players(event=elsewhere, names=["Ann"], by=cast.outsider)
    delete(ann)
    assert {"Ann Smith, Annie", f"Deleted player {own.pk}"} <= set(log_lines(event))
    assert "Ann" not in log_lines(event)
    assert "Ann" in log_lines(elsewhere)


def test_a_player_with_a_cards_name_takes_it_out_of_no_statement(cast, new_event):
    event = new_event(["Wingal", "Bo"])
    case = open_on(pair(event, by=SYSTEM).matches.get(), text="Wingal boosts.")
    anonymise_guest(player=seat(event, "Wingal").player, by=cast.organiser)
    case.refresh_from_db()
    assert "Wingal" not in case.title
    assert case.statements.get().text == "Wingal boosts."


def test_the_staff_remove_a_guests_name_and_the_private_link_dies(cast, new_event, as_user):
    event = new_event([NAME, "Bo"])
    own = seat(event, NAME)
    open_on(pair(event, by=SYSTEM).matches.get(), guest(own))
    staff, address = as_user(cast.organiser), f"/players/{own.player_id}/anonymise/"
    assert "cannot be undone" in staff.post(address).text
    assert columns_that_match()
    staff.post(address, {"confirmed": "yes"})
    assert columns_that_match() == set()
    assert not Seat.objects.held_by(guest(own)).exists()
    assert "Anonymised" in staff.get(own.player.get_absolute_url()).text


def test_the_staff_cannot_remove_an_accounts_name(cast, match):
    with pytest.raises(Refused, match="has an account"):
        anonymise_guest(player=cast.player.players.get(), by=cast.organiser)


def test_guessing_the_password_and_exporting_are_throttled(cast, as_user):
    cast.player.set_password("a long passphrase")
    cast.player.save()
    client, address = as_user(cast.player), f"/api/v1/people/{cast.player.pk}/deletion/"
    guesses = [client.post(address, {"confirmation": "a guess"}).status_code for _ in range(11)]
    exports = [client.get("/api/v1/people/me/export/") for _ in range(11)]
    assert (guesses, [each.status_code for each in exports]) == ([400] * 10 + [429], [200] * 10 + [429])


def test_the_page_that_says_to_wait_does_not_hold_the_password(cast, as_user):
    cast.player.set_password("a long passphrase")
    cast.player.save()
    spend(PASSWORD_PROOFS, cast.player.pk, PASSWORD_PROOFS.most)
    refused = as_user(cast.player).post("/account/delete/", {"confirmation": "a long passphrase"})
    assert (refused.status_code, "a long passphrase" in refused.text) == (429, False)


def test_a_short_name_that_was_merged_is_not_taken_for_a_word(cast, new_event):
    event = new_event(["William", "Bo"])
    case = open_on(pair(event, by=SYSTEM).matches.get(), text="Will said he will guard.")
    own = seat(event, "William").player
    merging.merge(duplicate=seat(new_event(["Will"]), "Will").player, into=own, by=cast.organiser)
    anonymise_guest(player=own, by=cast.organiser)
    assert case.statements.get().text == f"Deleted player {own.pk} said he will guard."


@pytest.mark.parametrize("was_staff", [False, True])
def test_words_at_an_event_that_they_never_entered_stay_unless_they_were_staff(cast, new_event, was_staff):
    words, user = "It was a critical hit.", User.objects.create_user("critical")
    case = open_on(pair(new_event("AB"), by=SYSTEM).matches.get(), text=words)
    entries.sign_up(event=new_event(), by=user)
    for role in ["judge", ""] if was_staff else []:
        organisations.set_role(
            organisation=case.event.organisation, username="critical", role=role, by=SYSTEM
        )
    delete(user)
    assert (case.statements.get().text == words) != was_staff


def test_the_log_of_an_event_or_a_season_that_they_had_no_part_in_stays(cast, classic, new_event):
    user, event = User.objects.create_user("critical"), new_event("AB")
    penalties.give_penalty(seat=seat(event, "A"), kind="caution", reason="Missed a critical", by=SYSTEM)
    season = seasons.create_season(name="Spring", format=classic, by=cast.organiser)
    adjustments.adjust(season=season, name="A", points=1, reason="A critical help", by=SYSTEM)
    entries.sign_up(event=new_event(), by=user)
    delete(user)
    assert log_lines(event)[0] == "A: caution. Missed a critical"
    assert log_lines(season)[0] == str(season.adjustments.get()) == "+1 for A: A critical help"


def test_a_log_loses_the_name_although_the_entry_or_the_adjustment_was_withdrawn(cast, classic, new_event):
    own = seat(new_event([NAME]), NAME)
    season = seasons.create_season(name="Spring", format=classic, by=cast.organiser)
    adjustments.adjust(season=season, name=NAME, points=1, reason="For this: tidying", by=SYSTEM)
    adjustments.withdraw_adjustment(adjustment=season.adjustments.get(), by=SYSTEM)
    attendance.drop(entry=own.entry, by=SYSTEM)
    anonymise_guest(player=own.player, by=cast.organiser)
    assert columns_that_match() == set()


def test_a_log_loses_the_name_of_a_member_whose_team_was_withdrawn(cast):
    tag, user = format_of("vanguard-tag"), User.objects.create_user(NAME)
    event = services.create_event(name="Cup", format=tag, teams="tag", date=DAY, by=cast.organiser)
    own = entries.sign_up(event=event, team="Rooks", deck=starter(tag), by=user)
    attendance.drop(entry=own.entry, by=SYSTEM)
    assert NAME in log_lines(event)
    delete(user)
    assert columns_that_match() == set()


@pytest.mark.parametrize("name", ["warning", "Blaster", "Wingal"])
def test_the_sites_words_and_cards_stay_in_the_log_of_their_own_event(cast, new_event, name):
    event = new_event([name, "Bo"])
    own = seat(event, name).player
    penalties.give_penalty(seat=seat(event, "Bo"), kind="warning", reason="Bent Blaster Blade", by=SYSTEM)
    anonymise_guest(player=own, by=cast.organiser)
    assert "Bo: warning. Bent Blaster Blade" in log_lines(event)
    assert name not in log_lines(event)


def test_a_shop_keeps_its_name_when_a_player_of_that_name_leaves(cast, new_event):
    user, event = User.objects.create_user("Critical"), new_event()
    organisations.rename(organisation=event.organisation, name="Critical", by=cast.organiser)
    entries.sign_up(event=event, by=user)
    delete(user)
    assert Organisation.objects.get().name == "Critical"
    assert log_of(event.organisation).get(verb="renamed").details == {"name": "Critical"}


def test_somebody_elses_import_keeps_its_title(cast):
    job = enqueue(ImportRulings, title="Import of critical.csv", by=cast.owner)
    delete(User.objects.create_user("critical"))
    job.refresh_from_db()
    assert job.title == "Import of critical.csv"


def test_a_deck_that_a_guest_borrowed_stays_as_its_builder_wrote_it(cast, classic, new_event):
    event = new_event(["Knights", "Bo"])
    deck = make_deck(name="Royal Knights", format=classic, text=TD01, visibility="public", by=cast.outsider)
    deck_lists.register_deck(seat=seat(event, "Knights"), deck=deck, by=cast.organiser)
    pair(event, by=SYSTEM)
    anonymise_guest(player=seat(event, "Knights").player, by=cast.organiser)
    assert (deck.revisions.get().name, cast.outsider.decks.get().name) == ("Royal Knights", "Royal Knights")


@pytest.mark.parametrize("typist", ["organiser", "owner"])
def test_a_list_that_the_staff_typed_for_a_guest_loses_the_name(cast, new_event, as_user, typist):
    own, typist = seat(new_event([NAME]), NAME), getattr(cast, typist)
    as_user(typist).post(own.get_absolute_url(), {"text": TD01})
    assert NAME in typist.decks.get().name
    anonymise_guest(player=own.player, by=cast.organiser)
    assert columns_that_match() == set()


@pytest.mark.parametrize("has_decks", [False, True])
def test_a_simulation_under_way_does_not_write_the_name_back(cast, new_event, monkeypatch, has_decks):
    """Either it finds a deck missing, and says whose, or it plays with one that they have lent."""
    user, event, play = User.objects.create_user(NAME), new_event("AB" if has_decks else "A"), jobs._play
    deck = make_deck(name=f"{NAME}'s knights", format=event.format, text=TD01, by=user)
    if not has_decks:
        entries.sign_up(event=event, by=user)
    seats = Seat.objects.filter(entry__event=event)
    seats.update(revision=deck.head)
    order = simulate_match(match=pair(event, by=SYSTEM).matches.get(), by=SYSTEM)
    seats.filter(player__user=user).update(revision=None)

    def play_and_delete(simulation):
        outcome = play(simulation)
        delete(user)
        return outcome

    monkeypatch.setattr(jobs, "_play", play_and_delete)
    runner.run(order.job_id)
    assert (order.job.simulations.get().state, columns_that_match()) == ("left", set())
