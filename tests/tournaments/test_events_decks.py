"""Registering decks, and who sees them."""

from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from decks.builder.edits import change_count
from decks.builder.services import delete_deck
from decks.cards.automation import switching
from decks.cards.models import Card
from decks.formats.models import Format
from decks.formats.restricting import save_list
from foundation.accounts.actors import SYSTEM
from foundation.errors import Conflict, Refused, Unconfirmed
from tests.data import ODDITY, TD01, TD01_WITH_ODDITY, card_row, import_rows, make_deck
from tests.tournaments.running import guest, pair, seat, statuses, win
from tournaments.events import attendance, breakdown, deck_lists, entries, judging, rounds, services
from tournaments.events.standings import placings_of


def ban_wingal(classic, starts):
    save_list(format=classic, starts=starts, text="Banned: Wingal", by=SYSTEM)


def test_registering_freezes_the_deck(event, deck, cast):
    own = entries.sign_up(event=event, deck=deck, by=cast.player)
    change_count(deck=deck, card="TD01/016EN", change=-1, by=cast.player)
    with pytest.raises(Refused, match="15 triggers"):
        deck_lists.register_deck(seat=own, deck=deck, by=cast.player)
    delete_deck(deck=deck, by=cast.player)
    assert sum(line.count for line in judging.registered_lines(seat(event, "player"))) == 50


@pytest.mark.parametrize(("format_", "text"), [("vanguard-classic", "4 Wingal"), ("buddyfight", "50 Drum")])
def test_an_illegal_deck_leaves_no_half_entry(event, cast, format_, text):
    wrong = make_deck(format=Format.objects.named(format_), text=text, by=cast.player)
    with pytest.raises(Refused, match="not legal"):
        entries.sign_up(event=event, deck=wrong, by=cast.player)
    assert not event.entries.exists()


def test_the_list_in_force_on_the_events_date_decides(new_event, classic, deck, cast):
    ban_wingal(classic, date(2026, 2, 1))
    with pytest.raises(Refused, match="Wingal"):
        entries.sign_up(event=new_event(date=date(2026, 2, 1)), deck=deck, by=cast.player)
    event = new_event(date=date(2026, 1, 31))
    assert entries.sign_up(event=event, deck=deck, by=cast.player).deck_accepted
    services.change_event(event=event, date=date(2026, 2, 1), by=SYSTEM)
    assert not seat(event, "player").deck_accepted
    with pytest.raises(Refused, match="not legal on 2026-02-01"):
        deck_lists.accept_deck(seat=seat(event, "player"), by=cast.judge)
    services.change_event(event=event, date=date(2026, 1, 30), by=SYSTEM)
    assert seat(event, "player").deck_accepted


def test_a_list_that_comes_out_after_registration_is_applied_at_round_one(new_event, classic, deck, cast):
    event = new_event("ABC", needs_decks=True)
    for name in "AB":
        deck_lists.register_deck_log(seat=seat(event, name), code="7QX2", by=cast.judge)
    entries.sign_up(event=event, deck=deck, by=cast.player)
    ban_wingal(classic, event.date)
    with pytest.raises(Unconfirmed, match=r"without C \(no deck\), player \(deck not accepted\)\."):
        pair(event)
    pair(event, confirmed=True)
    assert (statuses(event)["player"], seat(event, "player").verdict["legal"]) == ("no-show", False)


def test_after_the_deadline_only_staff_change_a_deck(new_event, deck, cast):
    event = new_event(deck_deadline=timezone.now() + timedelta(hours=1))
    own = entries.sign_up(event=event, deck=deck, by=cast.player)
    services.change_event(event=event, deck_deadline=timezone.now() - timedelta(seconds=1), by=SYSTEM)
    with pytest.raises(Refused, match="has closed"):
        deck_lists.register_deck(seat=own, deck=deck, by=cast.player)
    deck_lists.register_deck_log(seat=own, code="7QX2", by=cast.judge)
    assert (own.revision, own.deck_log, own.deck_accepted) == (None, "7QX2", True)


def test_once_the_event_runs_only_a_first_deck_may_come(new_event):
    event = new_event("AB")
    pair(event)
    own = seat(event, "A")
    deck_lists.register_deck_log(seat=own, code="AAA1", by=guest(own))
    with pytest.raises(Refused, match="has closed"):
        deck_lists.register_deck_log(seat=own, code="BBB2", by=guest(own))


def test_an_unverified_deck_waits_for_the_staff(event, cast, classic):
    import_rows(card_row("Mystery", "BT01/090EN", type="Trigger Unit", grade=0))
    deck = make_deck(format=classic, text=TD01.replace("TD01/016EN Flogal", "Mystery"), by=cast.player)
    own = entries.sign_up(event=event, deck=deck, by=cast.player)
    assert (own.verdict["verified"], own.deck_accepted) == (False, False)
    deck_lists.accept_deck(seat=own, by=cast.judge)
    assert seat(event, "player").deck_accepted


def test_a_deck_log_code_waits_for_the_staff(event, cast):
    own = entries.sign_up(event=event, by=cast.player)
    with pytest.raises(Refused, match="no deck"):
        deck_lists.accept_deck(seat=own, by=cast.judge)
    with pytest.raises(Refused, match="letters and digits"):
        deck_lists.register_deck_log(seat=own, code="<b>7QX2", by=cast.player)
    deck_lists.register_deck_log(seat=own, code=" https://decklog.example/view/7qx2/ ", by=cast.player)
    assert (own.deck_log, own.deck_accepted) == ("7QX2", False)


def test_somebody_elses_private_deck_cannot_be_registered(event, deck, cast):
    with pytest.raises(PermissionDenied, match="private"):
        entries.sign_up(event=event, deck=deck, by=cast.opponent)


def test_a_list_is_hidden_from_others_until_it_is_published(match, cast):
    def sees(actor):
        return seat(match.event, "player").shows_its_list_to(actor)

    assert all(map(sees, (cast.player, guest(seat(match.event, "player")), cast.judge, cast.organiser)))
    assert not any(map(sees, (cast.opponent, guest(seat(match.event, "opponent")), cast.outsider, guest())))
    services.publish_lists(event=match.event, published=True, by=cast.organiser)
    assert sees(guest())


def test_changing_what_was_just_removed_is_a_conflict(event, deck, cast):
    own = entries.sign_up(event=event, by=cast.player)
    attendance.drop(entry=event.entries.get(), by=cast.organiser)
    with pytest.raises(Conflict, match="just been removed"):
        deck_lists.register_deck(seat=own, deck=deck, by=cast.player)


def test_a_deck_check_compares_with_the_registered_list(match, cast):
    own = seat(match.event, "player")
    wingal = [line.name for line in judging.registered_lines(own)].index("Wingal")
    assert judging.check_deck(seat=own, found={wingal: 2}, by=cast.judge).faults == []
    failed = judging.check_deck(seat=own, found={wingal: 3}, other="Marked sleeves.", by=cast.judge)
    assert failed.faults == ["Wingal: 3 in the deck, 2 on the list.", "Marked sleeves."]
    with pytest.raises(Refused, match="does not have"):
        judging.check_deck(seat=own, found={99: 1}, by=cast.judge)


def test_the_breakdown_is_by_clan(match):
    win(match, "opponent")
    shares = breakdown.shares_of(breakdown.lists_of(match.event, placings_of(match.event)))
    assert [(s.faction, s.decks, s.best, s.win_rate) for s in shares] == [
        ("Kagero", 1, 1, "100%"),
        ("Royal Paladin", 1, 2, "0%"),
    ]


def test_an_event_can_require_automated_cards(new_event, classic, deck, cast):
    import_rows(ODDITY)
    odd = make_deck(name="Odd", format=classic, text=TD01_WITH_ODDITY, by=cast.player)
    event = new_event(needs_automation=True)
    with pytest.raises(Refused, match=r"not legal at this event.*Not automated: Clockwork Oddity"):
        entries.sign_up(event=event, deck=odd, by=cast.player)
    own = entries.sign_up(event=event, deck=deck, by=cast.player)
    with pytest.raises(Refused, match="cannot read a Deck Log code"):
        deck_lists.register_deck_log(seat=own, code="ABC12", by=cast.organiser)
    assert (event.needs_decks, seat(event, "player").deck_accepted) == (True, True)


def test_requiring_automated_cards_later_holds_the_decks_already_registered_to_it(new_event, classic, cast):
    import_rows(ODDITY)
    event = new_event(["Ann"])
    odd = make_deck(format=classic, text=TD01_WITH_ODDITY, by=cast.player)
    entries.sign_up(event=event, deck=odd, by=cast.player)
    deck_lists.register_deck_log(seat=seat(event, "Ann"), code="ABC12", by=cast.organiser)
    services.change_event(event=event, needs_automation=True, by=cast.organiser)
    for name in ("player", "Ann"):
        assert seat(event, name).entry.lacks == ["deck not accepted"]
        with pytest.raises(Refused):
            deck_lists.accept_deck(seat=seat(event, name), by=cast.organiser)


def test_a_card_that_is_switched_off_before_round_one_keeps_its_decks_out(new_event, deck, cast):
    event = new_event(needs_automation=True)
    entries.sign_up(event=event, deck=deck, by=cast.player)
    switching.switch_off(card=Card.objects.get(name="Wingal"), reason="Misread.", by=cast.editor)
    with pytest.raises(Unconfirmed, match=r"player \(deck not accepted"):
        rounds.pair_next_round(event=event, by=cast.organiser)


def test_a_deck_can_be_accepted_once_its_card_is_switched_on_again(new_event, deck, cast):
    event, wingal = new_event(), Card.objects.get(name="Wingal")
    entries.sign_up(event=event, deck=deck, by=cast.player)
    switching.switch_off(card=wingal, reason="Misread.", by=cast.editor)
    services.change_event(event=event, needs_automation=True, by=cast.organiser)
    switching.switch_on(card=wingal, by=cast.editor)
    deck_lists.accept_deck(seat=seat(event, "player"), by=cast.organiser)
    assert (seat(event, "player").entry.lacks, seat(event, "player").verdict["legal"]) == ([], True)


def test_only_a_format_that_the_engine_plays_can_require_automated_cards(new_event):
    with pytest.raises(Refused, match="The engine does not play"):
        new_event(format=Format.objects.named("vanguard-standard"), needs_automation=True)


def test_the_lists_of_an_event_show_what_is_not_automated(event, classic, cast, as_user):
    import_rows(ODDITY)
    odd = make_deck(format=classic, text=TD01_WITH_ODDITY, by=cast.player)
    own, staff = entries.sign_up(event=event, deck=odd, by=cast.player), as_user(cast.organiser)
    assert "1 card not automated" in staff.get(f"{event.get_absolute_url()}decks/").text
    assert "<mark>Swap seats with your opponent.</mark>" in staff.get(own.get_absolute_url()).text
