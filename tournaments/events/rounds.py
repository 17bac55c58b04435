"""Pairing, publishing and undoing rounds, and their clock."""

import datetime
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Conflict, Refused, Unconfirmed
from foundation.wording import counted, some_of
from tournaments.events import cut, stages
from tournaments.events.access import require_judge, require_organiser
from tournaments.events.attendance import fill_free_places, free_places
from tournaments.events.deck_lists import judge_again
from tournaments.events.holds import holds_on, pass_over
from tournaments.events.limits import MAX_ROUNDS
from tournaments.events.locking import lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Board, Entry, Event, Match, Round
from tournaments.events.refereed import under_way
from tournaments.events.results import apply_waiting


def usual_rounds(players: int) -> int:
    """As many as leave at most one player unbeaten."""
    return max(1, (players - 1).bit_length())


def require_all_results(event: Event) -> None:
    waiting = Match.objects.filter(round__event=event).published().undecided()
    if match := waiting.first():
        first = match.round
        tables = [str(table) for table in waiting.filter(round=first).values_list("table", flat=True)]
        noun = "table" if len(tables) == 1 else "tables"
        raise Refused(f"{first} has no result yet for {noun} {some_of(tables, most=40)}.")


@transaction.atomic
def pair_next_round(
    *,
    event: Event,
    expected: int | None = None,
    preview: bool = False,
    begin_cut: bool = False,
    confirmed: bool = False,
    override: str = "",
    by: Actor,
) -> Round:
    """`expected` is the round that the caller means, so that a stale page cannot pair the one after.

    Round one starts without the entries that are not ready, once that is `confirmed`.
    """
    require_organiser(by, event)
    lock_unfinished(event)
    number = event.rounds.count() + 1
    if expected not in (None, number):
        raise Conflict(f"The next round is {number}, not {expected}. Nothing was paired.")
    if shown := event.rounds.filter(is_preview=True).first():
        raise Conflict(f"{shown} is paired, as a preview. Publish it or undo it.")
    if number > MAX_ROUNDS:
        raise Refused(f"An event can have {MAX_ROUNDS} rounds.")
    require_all_results(event)
    if number == 1:
        _begin(event, confirmed, by)
    wave = _next_wave(event, begin_cut)
    if not preview:
        step = "begin the cut" if wave == 1 else f"pair round {number}"
        pass_over(event, holds_on(event), step=step, override=override, by=by)
    round_ = event.rounds.create(number=number, is_cut=bool(wave), wave=wave, is_preview=preview)
    stages.fill(round_)
    log(by, event, "previewed" if preview else "paired", round_)
    apply_waiting(event, round_.matches.all(), by)
    return round_


def _begin(event: Event, confirmed: bool, by: Actor) -> None:
    judge_again(event)
    unready = unready_entries(event)
    if unready and not confirmed:
        named = some_of([f"{entry} ({', '.join(entry.lacks)})" for entry in unready], most=20)
        later = " They can still be admitted later." if event.is_swiss else ""
        raise Unconfirmed(f"The event would begin without {named}.{later}")
    for entry in unready:
        _start_as(entry, Entry.Status.NO_SHOW)
        log(by, event, "began without", entry)
    waiting = event.entries.filter(status=Entry.Status.WAITING).with_seats()
    for entry in [entry for entry in waiting if not entry.lacks][: free_places(event)]:
        _start_as(entry, Entry.Status.ENTERED)
        log(by, event, "freed a place for", entry)
    event.state = Event.State.RUNNING
    event.save(update_fields=["state"])


def _start_as(entry: Entry, status: Entry.Status) -> None:
    entry.status_when_open, entry.status = entry.status, status
    entry.save(update_fields=["status", "status_when_open"])


def unready_entries(event: Event) -> list[Entry]:
    if not (event.needs_check_in or event.needs_decks or event.is_for_teams):
        return []
    return [entry for entry in event.entries.playing().with_seats() if entry.lacks]


def _next_wave(event: Event, begin_cut: bool) -> int | None:
    if event.rounds.filter(is_cut=True).exists():
        if wave := cut.next_wave(event):
            return wave
        raise Refused("The bracket has been played out.")
    if begin_cut and not event.has_cut:
        raise Refused("The event has no cut. Choose one in its settings.")
    return 1 if begin_cut or event.structure == Event.Structure.CUT_ONLY else None


@transaction.atomic
def pair_fixtures(
    *, event: Event, dues: Sequence[datetime.datetime], confirmed: bool = False, by: Actor
) -> list[Round]:
    """Pair a whole round robin at once. `dues` holds a deadline for each of its `rotation_length` rounds."""
    require_organiser(by, event)
    lock_unfinished(event)
    if event.structure != Event.Structure.ROUND_ROBIN or event.rounds.exists():
        raise Conflict("Only a round robin that has not begun can be paired as fixtures.")
    _begin(event, confirmed, by)
    length = max(1, stages.rotation_length(event))
    if len(dues) < length:
        raise Refused(f"The round robin has {counted(length, 'round')}, and each needs a deadline.")
    rounds = [event.rounds.create(number=n + 1, due=dues[n]) for n in range(length)]
    for round_ in rounds:
        stages.fill(round_)
    log(by, event, "paired", f"{counted(length, 'round')} of fixtures")
    apply_waiting(event, (match for round_ in rounds for match in round_.matches.all()), by)
    return rounds


def latest_round(event: Event, expected: int | None) -> Round:
    """Of a locked event."""
    latest = event.rounds.last()
    if latest is None or expected not in (None, latest.number):
        raise Conflict("That is not the latest round any more. Nothing was changed.")
    return latest


@transaction.atomic
def publish_round(*, event: Event, expected: int | None = None, override: str = "", by: Actor) -> Round:
    require_organiser(by, event)
    lock_unfinished(event)
    round_ = latest_round(event, expected)
    if round_.is_preview:
        require_all_results(event)
        pass_over(event, holds_on(event), step=f"publish {round_}", override=override, by=by)
        round_.is_preview = False
        round_.save(update_fields=["is_preview"])
        log(by, event, "published", round_)
        apply_waiting(event, round_.matches.all(), by)
    return round_


@transaction.atomic
def undo_round(
    *, event: Event, expected: int | None = None, confirmed: bool = False, override: str = "", by: Actor
) -> None:
    """The latest round goes. Results in it go too, once that is `confirmed`, and the log keeps them."""
    require_organiser(by, event)
    lock_unfinished(event)
    round_ = latest_round(event, expected)
    played = [f"{m}, {m.score}" for m in round_.matches.decided().exclude(b=None).select_related("a", "b")]
    played += [f"{b}, {b.score}" for b in Board.objects.filter(match__round=round_, source__in=Board.PLAYED)]
    online = round_.matches.filter(pk__in=[each.match_id for each in under_way(round_.matches.all())])
    played += [f"{m}, under way online" for m in online.select_related("a", "b")]
    if played and not confirmed:
        raise Unconfirmed(
            f"Undoing {round_} discards {counted(len(played), 'result')}: {some_of(played, most=5)}."
        )
    tables = set(round_.matches.values_list("pk", flat=True))
    lapsing = [hold for hold in holds_on(event) if hold.match_id in tables]
    pass_over(event, lapsing, step=f"undo {round_} and let its cases lapse", override=override, by=by)
    log(by, event, "undid", "; ".join([str(round_), *played]))
    stages.remove(round_)
    fill_free_places(event, by)


@transaction.atomic
def set_clock(*, event: Event, running: bool, expected: int | None = None, by: Actor) -> None:
    """Starting a clock that runs changes nothing. Stopping it sets it back."""
    require_judge(by, event)
    lock_unfinished(event)
    round_ = latest_round(event, expected)
    if round_.is_preview:
        raise Refused(f"Publish {round_} first.")
    round_.clock_started = (round_.clock_started or timezone.now()) if running else None
    round_.save(update_fields=["clock_started"])
    log(by, event, "started the clock of" if running else "reset the clock of", round_)


def warnings_of(round_: Round) -> list[str]:
    rematches = round_.matches.filter(is_rematch=True).exclude(why=Match.Why.HAND)
    if tables := [str(table) for table in rematches.values_list("table", flat=True)]:
        return [f"Not everybody could meet somebody new. Tables with a rematch: {some_of(tables, most=20)}."]
    return []
