"""The front page's ways into the samples. The owner may have changed or deleted any of them."""

from typing import NamedTuple

from decks.builder.models import Deck
from decks.builder.starters import starters_of
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor
from tournaments.disputes.models import Case
from tournaments.events.models import Event
from tournaments.leagues.models import Season
from tournaments.play.models import PlayedGame


class Stop(NamedTuple):
    """One game's samples."""

    game: Game
    deck: Deck
    starter: str  # the slug of the deck with which the reader meets a bot
    event: Event | None
    replay: PlayedGame | None


class Tour(NamedTuple):
    live_event: Event | None
    league: Season | None
    case: Case | None
    has_private_case: bool
    stops: list[Stop]


def tour_for(actor: Actor) -> Tour:
    events = Event.objects.visible_to(actor).filter(organisation__is_sample=True)
    cases = Case.objects.open().filter(event__in=events)
    case = cases.visible_to(actor).first()
    return Tour(
        live_event=events.filter(state=Event.State.RUNNING, structure=Event.Structure.SWISS).first(),
        league=Season.objects.filter(organisation__is_sample=True, is_for_teams=True).last(),
        case=case,
        has_private_case=case is None and cases.exists(),
        stops=[stop for game in GAMES.values() if (stop := _stop_at(game, actor))],
    )


def _stop_at(game: Game, actor: Actor) -> Stop | None:
    decks = Deck.objects.listed_for(actor).filter(owner__is_sample=True, format__game=game.slug)
    if (deck := decks.select_related("format").order_by("pk").first()) is None:
        return None
    events = Event.objects.visible_to(actor).filter(organisation__is_sample=True, format=deck.format)
    replays = PlayedGame.objects.visible_to(actor).filter(
        origin=PlayedGame.Origin.SIMULATED, match__round__event__in=events
    )
    return Stop(
        game=game,
        deck=deck,
        starter=next(iter(starters_of(game))),
        event=events.order_by("pk").first(),
        replay=replays.defer("document").order_by("pk").first(),
    )
