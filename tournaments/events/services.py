"""An event as a whole."""

import datetime
from collections.abc import Sequence
from copy import copy

from django.db import transaction
from django.utils import timezone

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM, Actor
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.wording import one_of
from tournaments.events import cut, settings
from tournaments.events.access import require_organiser, require_role
from tournaments.events.attendance import fill_free_places
from tournaments.events.deck_lists import judge_again
from tournaments.events.entrants import Entrant
from tournaments.events.entries import add_entrants
from tournaments.events.holds import holds_on, pass_over
from tournaments.events.hooks import AFTER_REPEAT
from tournaments.events.locking import lock_to_repeat
from tournaments.events.log import log
from tournaments.events.models import Event, Match, Organisation, Role
from tournaments.events.organisations import own_organisation
from tournaments.events.presets import PRESETS
from tournaments.events.rounds import require_all_results
from tournaments.events.seating import score_byes_again
from tournaments.events.stages import refresh_preview

WEEK = datetime.timedelta(weeks=1)


@transaction.atomic
def create_event(
    *,
    name: str,
    format: Format,
    date: datetime.date,
    organisation: Organisation | str = "",
    preset: str = "shop",
    entrants: Sequence[Entrant] = (),
    by: Actor,
    **chosen: object,
) -> Event:
    """A name as `organisation` means the user's own of that name, or a new one. `chosen` beats the preset."""
    host = own_organisation(organisation, by) if isinstance(organisation, str) else organisation
    require_role(by, host, Role.ORGANISER)
    if preset not in PRESETS:
        raise Refused(f"The preset is {one_of(PRESETS)}.")
    event = Event(organisation=host)
    _set(event, {**PRESETS[preset].settings, **chosen, "name": name, "format": format, "date": date})
    event.save()
    log(by, event, "created", event)
    if entrants:
        add_entrants(event=event, entrants=entrants, by=by)
    return event


def _set(event: Event, chosen: dict[str, object]) -> None:
    if unknown := chosen.keys() - settings.SETTINGS:
        raise TypeError(f"An event has no setting {', '.join(sorted(unknown))}.")
    best_of = event.best_of
    for name, value in chosen.items():
        setattr(event, name, value)
    if event.structure == Event.Structure.CUT_ONLY:  # its one length of match is whichever was changed
        event.best_of = event.cut_best_of = event.cut_best_of if event.best_of == best_of else event.best_of
    settings.settle(event)


def settings_of(event: Event) -> dict[str, object]:
    return {name: getattr(event, name) for name in settings.SETTINGS}


@transaction.atomic
def change_event(*, event: Event, by: Actor, **chosen: object) -> None:
    require_organiser(by, event)
    lock_row(event)
    before = settings_of(event)
    draft = copy(event)  # a refusal leaves the caller's event as it was
    _set(draft, chosen)
    changed = {name: value for name, value in settings_of(draft).items() if value != before[name]}
    settings.require_changeable(event, changed)
    draft.save()
    event.refresh_from_db()
    changes = "; ".join(f"{name} from {before[name]} to {value}" for name, value in changed.items())
    log(by, event, "changed", changes or "nothing")
    if changed.keys() & {"date", "needs_automation", "played", "overdue"}:
        judge_again(event)
    if "tiebreaks" in changed:
        score_byes_again(event)
    fill_free_places(event, by)
    if changed.keys() & settings.OF_PAIRING:
        refresh_preview(event)


@transaction.atomic
def finish_event(*, event: Event, override: str = "", by: Actor) -> None:
    require_organiser(by, event)
    lock_to_repeat(event)
    if event.state != Event.State.RUNNING:
        raise Refused("Only a running event can be finished.")
    if preview := event.rounds.filter(is_preview=True).first():
        raise Refused(f"{preview} is still a preview. Publish it or undo it first.")
    require_all_results(event)
    if cut.next_wave(event):
        raise Refused("The bracket has matches left to play.")
    pass_over(event, holds_on(event), step="finish the event", override=override, by=by)
    event.state, event.is_mending = Event.State.FINISHED, False
    event.save(update_fields=["state", "is_mending"])
    log(by, event, "finished", event)
    if event.repeats_weekly:
        repeat_event(event=event, by=by)


@transaction.atomic
def reopen_event(*, event: Event, by: Actor) -> None:
    require_organiser(by, event)
    lock_row(event)
    if event.state != Event.State.FINISHED:
        raise Refused("The event is not over.")
    event.state = Event.State.RUNNING
    event.save(update_fields=["state"])
    log(by, event, "reopened", event)


@transaction.atomic
def repeat_event(*, event: Event, by: Actor) -> Event:
    """The same event on the next such weekday that is not past. It takes over repeating from this one."""
    require_organiser(by, event)
    lock_to_repeat(event)
    days_past = (timezone.localdate(timezone=event.zone) - event.date).days
    later = WEEK * max(1, -(-days_past // 7))
    twins = event.organisation.events.filter(name=event.name, format=event.format, date=event.date + later)
    following = twins.first()
    if following is None:
        # Added on the wall clock, so that the deadline keeps its hour when the clocks change.
        deadline = event.deck_deadline and event.deck_deadline.astimezone(event.zone) + later
        moved = settings_of(event) | {"date": event.date + later, "deck_deadline": deadline}
        following = event.organisation.events.create(**moved)
        log(by, following, "created", f"{following}, as on {event.date}")
        for hook in AFTER_REPEAT:
            hook(event, following)
    elif event.repeats_weekly:
        twins.filter(pk=following.pk).update(repeats_weekly=True)
    event.repeats_weekly = False
    event.save(update_fields=["repeats_weekly"])
    return following


def repeat_past_events() -> None:
    """A weekly event goes on even if nobody finished the last one."""
    for event in Event.objects.filter(repeats_weekly=True):
        if event.date < timezone.localdate(timezone=event.zone):
            repeat_event(event=event, by=SYSTEM)


@transaction.atomic
def publish_lists(*, event: Event, published: bool, by: Actor) -> None:
    require_organiser(by, event)
    lock_row(event)
    event.lists_published = published
    event.save(update_fields=["lists_published"])
    log(by, event, "published" if published else "hid", "the deck lists")


@transaction.atomic
def delete_event(*, event: Event, by: Actor) -> None:
    require_organiser(by, event)
    lock_row(event)
    if event.rounds.exclude(matches__why=Match.Why.IMPORTED).exists():
        raise Refused("An event that was played here is kept, with its results.")
    log(by, event, "deleted", event)
    event.delete()
