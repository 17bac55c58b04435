"""All that a player or a spectator may know of a table. Pages and the API show nothing else."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

import msgspec

from engine.core.errors import EngineError
from engine.core.game import AnyRules
from engine.core.messages import Decision, Event, Outcome
from engine.core.randomness import commitment
from foundation.accounts.actors import Actor
from foundation.compiled import compiled
from tournaments.online.keeping import shows_its_seed
from tournaments.online.models import Chair, ChatLine, OnlineGame, Table
from tournaments.online.pacing import seconds_left
from tournaments.online.passing import may_keep_passing
from tournaments.online.pulses import pulse_for
from tournaments.online.rebuilding import bare_record, rebuilt
from tournaments.online.refereeing import Unplayable
from tournaments.online.uptime import running_time
from tournaments.play.models import PlayedGame

_JSON_TEXT: Final = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')
_games_at = compiled(
    lambda table: table.games.order_by("number").select_related("stored").defer("stored__document")
)


class Player(NamedTuple):
    number: int
    name: str
    side: int
    bot: str
    is_taken: bool
    is_ready: bool
    seconds: float | None
    is_ticking: bool


class GameSummary(NamedTuple):
    number: int
    commitment: str
    reshuffles: list[str]  # the hash of each rewind's seed
    result: str
    winning_side: int | None
    rule: str
    seed: str  # once the reader may have it
    replay: PlayedGame | None


class Said(NamedTuple):
    name: str
    text: str
    at: datetime.datetime


@dataclass(kw_only=True)
class Sight:
    table: Table
    stage: str
    pulse: str
    version: int
    seat: int | None
    may_judge: bool
    is_paused: bool
    note: str
    score: tuple[int, int]
    winning_side: int | None
    players: list[Player]
    games: list[GameSummary]
    asked: int | None
    starts_in: float | None
    passes_ahead: bool
    may_chat: bool
    chat: list[Said]

    # Of the game that is shown, which between two games is the earlier
    game: int = 1
    view: Any = None
    events: list[Event] = field(default_factory=list)
    cards: Mapping[str, Any] = field(default_factory=dict)
    outcome: Outcome | None = None
    decision: Decision | None = None
    may_keep_passing: bool = False

    @property
    def rules(self) -> AnyRules:
        return self.table.rules

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def is_lone(self) -> bool:
        """There is nothing to choose, but only this seat knows so. An instant answer would tell."""
        return self.decision is not None and len(self.decision.options) == 1


def sight_of(table: Table, by: Actor) -> Sight:
    """Without a lock: moves made since `table` was read are left out, so the version fits the decision."""
    chair, now = table.chair_of(by), running_time()
    games = _games_at(table)
    for game in games:
        game.table = table
    table.current = next(game for game in games if game.number == table.playing)
    is_starting = table.stage == Table.State.BETWEEN and table.due is not None
    sight = Sight(
        table=table,
        stage=table.stage,
        pulse=pulse_for(table, chair),
        version=table.version,
        seat=chair.number if chair else None,
        may_judge=table.is_judged_by(by),
        is_paused=table.is_paused,
        note=table.note,
        score=(table.wins_a, table.wins_b),
        winning_side=table.winning_side,
        players=[_player(table, each, now) for each in table.seated],
        games=[_summary(game, by) for game in games if game.setup or game.number == table.playing],
        asked=table.asked if table.stage == Table.State.PLAYING else None,
        starts_in=max(0, (table.due or 0) - now) if is_starting else None,
        passes_ahead=chair is not None and chair.passes_ahead,
        may_chat=chair is not None and table.has_chat,
        chat=_chat(table, chair) if chair and table.has_chat else [],
    )
    last = table.playing - (table.state == Table.State.BETWEEN)
    if shown := [game for game in games if game.setup and game.number <= last]:
        _look_at(shown[-1], sight)
    return sight


def _player(table: Table, chair: Chair, now: float) -> Player:
    seconds: float | None = None
    if table.allowance and not chair.bot:
        seconds = seconds_left(table, chair.number, now) if table.current.clocks else table.allowance
    is_ticking = table.since is not None and table.asked == chair.number
    side = table.rules.seating.side_of[chair.number]
    return Player(
        chair.number, chair.name, side, chair.bot, chair.is_taken, chair.is_ready, seconds, is_ticking
    )


def _summary(game: OnlineGame, by: Actor) -> GameSummary:
    replay = game.stored if game.is_checked else None
    seed = game.seed if shows_its_seed(game, by) else ""
    reshuffles = [commitment(rewind["seed"]) for rewind in game.rewinds]
    ending = (game.result, game.winning_side, game.rule)
    return GameSummary(game.number, game.commitment, reshuffles, *ending, seed, replay)


def _chat(table: Table, reader: Chair) -> list[Said]:
    team = table.rules.seating.team_of(reader.number)
    lines = ChatLine.objects.filter(chair__table=table, chair__number__in=team)
    return [Said(*line) for line in lines.values_list("chair__name", "text", "at")]


def _look_at(game: OnlineGame, sight: Sight) -> None:
    sight.game = game.number
    try:
        record = bare_record(game, before=sight.version)
        live = rebuilt(record)
    except EngineError:
        sight.note = str(Unplayable())
        return
    seat, decision = sight.seat, live.decision
    sight.view, sight.events, sight.outcome = live.view(seat), live.events(seat), live.outcome
    if decision and decision.seat == seat == sight.asked and not sight.is_paused:
        sight.decision, sight.may_keep_passing = decision, may_keep_passing(live, decision)
    options = sight.decision.options if sight.decision else ()
    seen = _words_in([sight.view, options, sight.decision and sight.decision.card])
    seen.update(key for event in sight.events for key in (event.card, event.other, event.at, event.to) if key)
    seen.update(() if seat is None else record.decks[seat].cards)
    sight.cards = {card.key: card for card in record.cards if card.key in seen}


def _words_in(value: object) -> set[str]:
    texts = set(_JSON_TEXT.findall(msgspec.json.encode(value)))  # ten times as fast as a walk through it
    return set(msgspec.json.decode(b"[%b]" % b",".join(texts)))
