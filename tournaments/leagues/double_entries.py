"""One player or team that is in an event under two names. An entry or seat that never played gives way."""

from typing import Final

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from foundation.accounts.actors import Actor
from tournaments.events import attendance, stages, teams
from tournaments.events.log import log
from tournaments.events.models import Board, Entry, Event, Match, Round, Seat, Team
from tournaments.leagues.contenders import entries_of
from tournaments.leagues.models import Contender

_DECK: Final = ("revision", "verdict", "deck_log", "deck_accepted")


def played_entries() -> QuerySet[Entry]:
    """With an opponent or a bye, or with a place in a rotation or bracket that others' matches hang on."""
    matches = Match.objects.published().filter(Q(b__isnull=False) | Q(wins_a__gt=F("wins_b")))
    rounds = Round.objects.filter(event=OuterRef("event"), is_preview=False)
    return Entry.objects.filter(
        Q(Exists(matches.filter(a=OuterRef("pk"))))
        | Q(Exists(matches.filter(b=OuterRef("pk"))))
        | Q(Exists(rounds), rotation__isnull=False)
        | Q(Exists(rounds.filter(is_cut=True)), cut_seed__isnull=False)
    )


def played_seats() -> QuerySet[Seat]:
    """At a board, or in the line-up of an entry that has played: byes and imported matches have no boards."""
    boards = Board.objects.filter(match__round__is_preview=False)
    return Seat.objects.filter(
        Q(Exists(played_entries().filter(pk=OuterRef("entry"))), number__isnull=False)
        | Q(Exists(boards.filter(a=OuterRef("pk"))))
        | Q(Exists(boards.filter(b=OuterRef("pk"))))
    )


def events_played(contender: Contender) -> QuerySet[Event]:
    if isinstance(contender, Team):
        return Event.objects.filter(entries__in=played_entries().filter(team=contender))
    return Event.objects.filter(entries__seats__in=played_seats().filter(player=contender))


def leave_one_in_each_event(duplicate: Contender, into: Contender, by: Actor) -> None:
    """Their events are locked, and in none have both played. Other things being equal, `into` stays."""
    for theirs in entries_of(duplicate).filter(event__in=entries_of(into).values("event")):
        ours = entries_of(into).get(event=theirs.event)
        log(by, theirs.event, "merged", f"{duplicate} into {into}")
        if isinstance(into, Team):
            gone, kept = sorted((theirs, ours), key=_claim_of_team)
            _fold_team(gone, kept, by)
        else:
            seats = theirs.seats.get(player=duplicate.pk), ours.seats.get(player=into)
            gone_seat, kept_seat = sorted(seats, key=_claim_of_seat)
            _fold_seat(gone_seat, kept_seat, by)


def _standing(entry: Entry) -> tuple[bool, ...]:
    """A disqualification is not shed by entering again."""
    return entry.status == Entry.Status.DISQUALIFIED, entry.is_playing, entry.status == Entry.Status.WAITING


def _claim_of_team(entry: Entry) -> tuple[int, ...]:
    return played_entries().contains(entry), *_standing(entry), len(entry.members)


def _claim_of_seat(seat: Seat) -> tuple[int, ...]:
    return played_seats().contains(seat), not seat.has_left, *_standing(seat.entry), seat.has_deck


def _fold_seat(gone: Seat, kept: Seat, by: Actor) -> None:
    gone.penalties.update(seat=kept)
    gone.deck_checks.update(seat=kept)
    if gone.has_deck and not kept.has_deck:
        Seat.objects.filter(pk=kept.pk).update(**{name: getattr(gone, name) for name in _DECK})
    if not gone.event.is_for_teams:
        _fold_entry(gone.entry, kept.entry, by)
        return
    if not gone.has_left:
        teams.vacate(gone, by)
    Seat.objects.filter(pk=gone.pk).delete()


def _fold_team(gone: Entry, kept: Entry, by: Actor) -> None:
    """Its players fill free seats before round one. Any other with a record stays as a former member."""
    members = gone.members
    seats = [seat.pk for seat in gone.seats.all()]
    gone.seats.update(entry=kept, number=None, has_left=True)
    for seat in members:
        if kept.event.state == Event.State.OPEN and kept.is_playing and kept.has_room:
            teams.add_member(entry=kept, name=seat.player.name, by=by)
    Match.objects.of(gone).delete()  # a preview's boards hold the seats
    kept.seats.filter(pk__in=seats, has_left=True, penalties=None, deck_checks=None).delete()
    _fold_entry(gone, kept, by)


def _fold_entry(gone: Entry, kept: Entry, by: Actor) -> None:
    event = kept.event
    details = attendance.DETAILS if event.state == Event.State.OPEN else ("paid",)
    for name in details:
        setattr(kept, name, getattr(kept, name) or getattr(gone, name))
    kept.save(update_fields=details)
    Match.objects.of(gone).delete()  # only missed rounds and a preview
    gone.delete()
    attendance.fill_free_places(event, by)
    stages.refresh_preview(event)
