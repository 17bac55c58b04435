"""Entering an event."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from decks.builder.models import Deck
from decks.games.base import StarterDeck
from foundation.accounts.actors import Actor, user_of
from foundation.errors import Refused
from foundation.locks import lock_row
from foundation.memory import collector_paused
from foundation.wording import counted
from tournaments.events import roster
from tournaments.events.access import require_holder_or_staff, require_organiser
from tournaments.events.attendance import catch_up, fill_free_places, free_places, require_own_tables
from tournaments.events.deck_lists import register_deck
from tournaments.events.entrants import Entrant
from tournaments.events.limits import MAX_ENTRIES
from tournaments.events.locking import lock_unfinished
from tournaments.events.log import log
from tournaments.events.models import Entry, Event, Player, Seat, Team
from tournaments.events.models.entries import new_link
from tournaments.events.names import key_of, tidy


@transaction.atomic
def sign_up(
    *, event: Event, name: str = "", team: str = "", deck: Deck | StarterDeck | None = None, by: Actor
) -> Seat:
    """A guest gives a `name`, and is known afterwards by the seat's link. A `team` is founded with it."""
    lock_unfinished(event)
    if not event.takes_sign_ups:
        raise Refused("The staff enter the players of this event.")
    player = newcomer(event, name, by)
    if event.is_for_teams:
        if not team.strip():
            raise Refused("Give your team a name.")
        _require_own_team(event, tidy(team), player)
    [entry] = _enter(event, [Entrant((player.name,), team.strip() and tidy(team))], by, checked_in=False)
    seat = entry.seats.get()
    if deck:
        register_deck(seat=seat, deck=deck, by=by)
    return seat


def newcomer(event: Event, guest_name: str, actor: Actor) -> Player:
    """The player who is entering themselves, into a locked event."""
    if user_of(actor) is None and not event.takes_guests:
        raise PermissionDenied("Sign in to enter this event.")
    if event.state != Event.State.OPEN:
        raise Refused("The event has begun. Ask its staff to add you.")
    seats = Seat.objects.filter(entry__event=event)
    if user := user_of(actor):
        if seats.held_by(actor).exists():
            raise Refused("You have already entered.")
        if seats.filter(player__key=key_of(user.username), player__user=None).exists():
            raise Refused(
                f"A guest named {user.username} has entered. If that is you, ask the staff for your link."
            )
    return roster.player_for(event.organisation, actor, guest_name)


def _require_own_team(event: Event, name: str, player: Player) -> None:
    """A team's name carries its league points, so strangers cannot enter under it."""
    past = Seat.objects.filter(entry__team=roster.known_as(Team, event.organisation, [name])[name])
    if past.exists() and not past.filter(player=player).exists():
        raise Refused(f"Other players have played as {name}. Choose another name, or ask them to invite you.")


@transaction.atomic
def add_entrants(
    *, event: Event, entrants: Sequence[Entrant], checked_in: bool = False, by: Actor
) -> list[Entry]:
    """All of them or none. Once the event runs, they are late entries."""
    require_organiser(by, event)
    lock_unfinished(event)
    if not entrants:
        raise Refused("Give at least one name.")
    return _enter(event, entrants, by, checked_in=checked_in or event.state == Event.State.RUNNING)


def add_players(*, event: Event, names: Iterable[str], by: Actor) -> list[Entry]:
    entrants = [Entrant((tidy(name),)) for name in names if name.strip()]
    return add_entrants(event=event, entrants=entrants, by=by)


@collector_paused()
def _enter(event: Event, entrants: Sequence[Entrant], by: Actor, *, checked_in: bool) -> list[Entry]:
    _require_room(event, entrants)
    players = roster.known_as(Player, event.organisation, (n for each in entrants for n in each.players))
    require_unseated(event, [players[name] for each in entrants for name in each.players])
    team_names = [each.team_name for each in entrants] if event.is_for_teams else []
    teams = roster.known_as(Team, event.organisation, team_names)
    _require_once([teams[name] for name in team_names], event.entries.values_list("team", flat=True))
    fill_free_places(event, by)
    # Staff who add a late entry mean it to play, whatever the cap.
    places = free_places(event) if event.state == Event.State.OPEN else len(entrants)
    entries = []
    for place, entrant in enumerate(entrants):
        team, first = teams.get(entrant.team_name), players[entrant.players[0]]
        entry = Entry(event=event, name=(team or first).name, team=team, club=entrant.club or first.club)
        entry.status = Entry.Status.ENTERED if place < places else Entry.Status.WAITING
        entry.checked_in, entry.paid = checked_in, entrant.paid
        entry.earned_byes, entry.fixed_table = entrant.earned_byes, entrant.fixed_table
        entries.append(entry)
    Entry.objects.bulk_create(entries)
    Seat.objects.bulk_create(
        Seat(entry=entry, player=players[name], number=number if number <= event.team_size else None)
        for entry, entrant in zip(entries, entrants, strict=True)
        for number, name in enumerate(entrant.players, 1)
    )
    require_own_tables(event)
    is_late = event.state == Event.State.RUNNING  # and so may be paired with somebody who was resting
    log(by, event, "entered", ", ".join(entry.name for entry in entries), concerns=None if is_late else [])
    if is_late:
        catch_up(event, entries, by)
    return entries


def _require_room(event: Event, entrants: Sequence[Entrant]) -> None:
    if event.entries.count() + len(entrants) > MAX_ENTRIES:
        raise Refused(f"An event can have {MAX_ENTRIES:,} entries.")
    most = event.team_size + event.substitutes
    if wrong := next((each for each in entrants if not 0 < len(each.players) <= most), None):
        raise Refused(
            f"“{wrong.team_name}” has {counted(len(wrong.players), 'player')}, and may have {most}."
        )


def require_unseated(event: Event, players: Sequence[Player]) -> None:
    _require_once(players, Seat.objects.filter(entry__event=event).values_list("player", flat=True))


def _require_once(new: Sequence[Player] | Sequence[Team], entered: Iterable[int]) -> None:
    taken = set(entered)
    for each in new:
        if each.pk in taken:
            raise Refused(
                f"{each} would be in the event twice, so nobody was added. Namesakes need different names."
            )
        taken.add(each.pk)


@transaction.atomic
def renew_link(*, seat: Seat, by: Actor) -> None:
    """The old link stops working, in every browser that has opened it. The event may be over."""
    event = seat.event
    lock_row(event)
    lock_row(seat)
    require_holder_or_staff(by, seat)  # under the lock, so that a link cannot outrun its own replacement
    seat.link = new_link()
    seat.save(update_fields=["link"])
    log(by, event, "renewed the private link of", seat, concerns=[seat.entry])
