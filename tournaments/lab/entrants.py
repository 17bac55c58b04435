"""Finding the decks of a study, and making sure that the engine can play them."""

import datetime
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final, NamedTuple
from urllib.parse import urlsplit

from django.db.models import prefetch_related_objects
from django.utils import timezone

from decks.builder.contents import Contents
from decks.builder.models import Deck, Revision, slots_at
from decks.builder.reading import read_deck
from decks.builder.starters import starters_of
from decks.formats.models import Format
from decks.games.base import Game
from decks.games.registry import GAMES
from engine.core.decks import Deck as EngineDeck
from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.wording import counted, printable, some_of
from tournaments.events.models import Event, Seat
from tournaments.events.standings import placings_of
from tournaments.lab.limits import MAX_FIELD

STARTERS: Final = "starters"  # as a field


@dataclass(frozen=True)
class Entrant:
    name: str
    contents: Contents
    handle: str = ""  # its code or slug, if it has a page
    deck: Deck | None = None
    on: datetime.date = field(default_factory=timezone.localdate)  # for the restriction lists

    @staticmethod
    def of_revision(deck: Deck, revision: Revision) -> "Entrant":
        return Entrant(f"{deck.name}, revision {revision.number}", revision.contents(deck.format))

    @property
    def game(self) -> Game:
        return self.contents.format.of_game

    @cached_property
    def fault(self) -> str:
        """Why the engine cannot play it. Each deck is judged in its own format."""
        contents = self.contents
        if not contents.format.rule_set:
            return f"{self.name} is a deck of {contents.format}, which the engine does not play."
        if manual := contents.unplayable:
            return f"{self.name} has cards that are not automated: {'; '.join(manual)}."
        if unknown := [line.name for line in contents.unresolved]:
            return f"{self.name} names cards that the site does not know: {some_of(unknown, most=5)}."
        if problems := [problem.message for problem in contents.verdict(self.on).problems]:
            return " ".join([f"{self.name} is not legal in {contents.format}.", *problems[:5]])
        return ""

    def for_engine(self) -> EngineDeck[Any]:
        return self.contents.for_engine(self.name, self.on)


class Field(NamedTuple):
    name: str
    sides: list[list[Entrant]]  # each a deck, or a team's decks
    caveats: tuple[str, ...] = ()


def find_deck(handle: str, by: Actor) -> Entrant | None:
    """By its code or its address, or a starter deck by its slug."""
    words = _words_in(handle)
    for game in GAMES.values():
        for slug, starter in starters_of(game).items():
            if slug in words:
                return Entrant(starter.name, read_deck(starter.text, _usual_format(game)), slug)
    deck = Deck.objects.visible_to(by).filter(code__in=words).select_related("format", "head").first()
    return Entrant(deck.name, deck.contents(), deck.code, deck) if deck else None


def require_deck(handle: str, by: Actor) -> Entrant:
    if entrant := find_deck(handle, by):
        return entrant
    raise Refused(f"There is no deck “{printable(handle)}” that you may see.")


def find_field(handle: str, game: Game, by: Actor, *, in_teams: bool) -> Field:
    """The starter decks, one deck, or an event's decks."""
    if handle == STARTERS:
        return Field("the starter decks", [[require_deck(slug, by)] for slug in starters_of(game)])
    if entrant := find_deck(handle, by):
        return Field(entrant.name, [[entrant]])
    if event := Event.objects.visible_to(by).filter(code__in=_words_in(handle)).first():
        return _field_of(event, by, in_teams=in_teams)
    raise Refused(f"There is no deck or event “{printable(handle)}” that you may see.")


def _field_of(event: Event, by: Actor, *, in_teams: bool) -> Field:
    """The best placed first. Partners in a Tag Fight stay together, if the study is of Tag Fights too."""
    if not (event.lists_published or event.is_judged_by(by)):
        raise Refused(f"{event} has not published its deck lists.")
    seats = (
        Seat.objects.filter(entry__event=event, has_left=False).exclude(revision=None).exclude(number=None)
    )
    by_entry: dict[int, list[Seat]] = {}
    for seat in seats.select_related("player", "revision").order_by("number"):
        by_entry.setdefault(seat.entry_id, []).append(seat)
    placed = [by_entry[row.entry.pk] for row in placings_of(event) if row.entry.pk in by_entry]
    if not (in_teams and event.teams == Event.Teams.TAG):
        placed = [[seat] for team in placed for seat in team]
    if not placed:
        raise Refused(f"Nobody has registered a deck list for {event}.")
    best = placed[:MAX_FIELD]
    prefetch_related_objects([seat for team in best for seat in team], slots_at("revision__slots"))
    sides = [
        [
            Entrant(f"{seat}: {seat.revision.name}", seat.revision.contents(event.format), on=event.date)
            for seat in team
            if seat.revision
        ]
        for team in best
    ]
    cut = f"Of {counted(len(placed), 'opponent')} in {event}, the field has the {MAX_FIELD} best placed."
    return Field(f"the decks of {event}", sides, (cut,) if len(placed) > MAX_FIELD else ())


def _usual_format(game: Game) -> Format:
    return Format.objects.filter(game=game.slug)[0]


def _words_in(handle: str) -> list[str]:
    try:
        return urlsplit(printable(handle).strip()).path.split("/")[:10]
    except ValueError:
        return []
