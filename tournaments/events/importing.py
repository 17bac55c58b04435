"""An event that was run elsewhere, from its results file."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from decks.formats.models import Format
from foundation.accounts.actors import Actor
from foundation.errors import Refused, Unreadable
from foundation.files.text import Source as File
from tournaments.events import roster
from tournaments.events.limits import MAX_ENTRIES
from tournaments.events.log import log
from tournaments.events.models import (
    Entry,
    Event,
    Match,
    Organisation,
    Player,
    Round,
    Score,
    Seat,
    Source,
    Team,
)
from tournaments.events.names import key_of, tidy
from tournaments.events.places import Place
from tournaments.events.results_file import read_stages
from tournaments.events.seating import seat
from tournaments.events.services import create_event
from tournaments.events.standings import standings_of
from tournaments.swiss.results import Player as Name
from tournaments.swiss.results import Result

Rounds = Sequence[Sequence[Result]]


@transaction.atomic
def import_event(
    *,
    source: File,
    name: str,
    format: Format,
    date: datetime.date,
    organisation: Organisation | str = "",
    by: Actor,
    **chosen: Any,
) -> Event:
    """It arrives finished. Its names are the roster's players, or its teams where `chosen` says teams."""
    rounds, cut, simulated, places = read_stages(source)
    names = _names([*rounds, *cut])
    _require_usable(source, names, cut)
    event = create_event(
        name=name, format=format, date=date, organisation=organisation, by=by, **_shape(rounds, cut) | chosen
    )
    entries = _entries(event, names, places, stayed=_names([*rounds[-1:], *cut]))
    for number, results in enumerate([*rounds, *cut], 1):
        title = f"Cut, round {number - len(rounds)}" if number > len(rounds) else ""
        round_ = event.rounds.create(number=number, is_cut=bool(title), title=title)
        seat(round_, [_match(round_, each, entries, (number, each.a) in simulated) for each in results])
    _seed(event, {entries[each].pk for each in _names(cut)})
    event.state = Event.State.FINISHED
    event.save(update_fields=["state"])
    log(by, event, "imported", source.name)
    return event


def _names(rounds: Rounds) -> list[str]:
    sides = (name for results in rounds for result in results for name in (result.a, result.b))
    return [str(name) for name in dict.fromkeys(sides) if name is not None]


def _require_usable(source: File, names: list[str], cut: Rounds) -> None:
    if not 2 <= len(names) <= MAX_ENTRIES:
        raise Unreadable(
            source.name, f"an event has 2 to {MAX_ENTRIES:,} players, and this has {len(names)}."
        )
    for name in names:
        try:
            tidy(name)
        except Refused as refusal:
            raise Unreadable(source.name, str(refusal)) from None
    if level := next((each for results in cut for each in results if each.wins_a == each.wins_b), None):
        raise Unreadable(source.name, f"in the cut, {level.a} against {level.b} has no winner.")


def _shape(rounds: Rounds, cut: Rounds) -> dict[str, Any]:
    """The settings that the results themselves show."""

    def best_of(stage: Rounds) -> int:
        return 3 if any(r.b is not None and max(r.wins_a, r.wins_b) > 1 for rs in stage for r in rs) else 1

    shape: dict[str, object] = {"best_of": best_of(rounds), "cut_best_of": best_of(cut)}
    if cut:
        kind = Event.Cut.DOUBLE if _gives_a_second_life(cut) else Event.Cut.SINGLE
        shape |= {"cut": kind, "cut_size": len(_names(cut))}
    return shape if rounds else shape | {"structure": Event.Structure.CUT_ONLY}


def _gives_a_second_life(cut: Rounds) -> bool:
    """Only then does somebody who has lost meet somebody who has not. A match for third place is no sign."""
    beaten: set[Name | None] = set()
    for result in (result for results in cut for result in results if result.b is not None):
        if (result.a in beaten) != (result.b in beaten):
            return True
        beaten.add(result.b if result.wins_a > result.wins_b else result.a)
    return False


def _entries(
    event: Event, names: list[str], places: Mapping[str, Place], *, stayed: list[str]
) -> dict[Name, Entry]:
    host, present = event.organisation, set(stayed)
    teams = roster.known_as(Team, host, names if event.is_for_teams else [])
    players = roster.known_as(Player, host, [] if event.is_for_teams else names)
    entries: dict[Name, Entry] = {}
    spellings: dict[Player | Team, str] = {}
    for name in names:
        known = teams.get(name) or players[name]
        if spellings.setdefault(known, name) != name:
            raise Refused(f"“{spellings[known]}” and “{name}” have been merged, but both play in this file.")
        entry = entries[name] = Entry(event=event, name=known.name, team=teams.get(name))
        entry.seeding, is_disqualified = places.get(key_of(name), (None, False))
        if is_disqualified or name not in present:
            entry.status = Entry.Status.DISQUALIFIED if is_disqualified else Entry.Status.DROPPED
    Entry.objects.bulk_create(entries.values())
    Seat.objects.bulk_create(Seat(entry=entries[name], player=player) for name, player in players.items())
    return entries


def _match(round_: Round, result: Result, entries: Mapping[Name, Entry], is_simulated: bool) -> Match:
    b = None if result.b is None else entries[result.b]
    match = Match(round=round_, a=entries[result.a], b=b, why=Match.Why.IMPORTED)
    return match.set_score(Score(*result[2:]), Source.SIMULATED if is_simulated and b else Source.IMPORTED)


def _seed(event: Event, qualified: set[int]) -> None:
    seeds = [row.entry for row in standings_of(event) if row.entry.pk in qualified] if qualified else []
    # Those who went out together were placed by their seeds, so a file's places give that order back.
    for number, entry in enumerate(sorted(seeds, key=lambda each: each.seeding or 0), 1):
        entry.cut_seed = number
    Entry.objects.bulk_update(seeds, ["cut_seed"])
