"""What a table's page shows. Anything about the game comes from the reader's sight of it alone."""

from functools import cached_property
from typing import Final, NamedTuple

import msgspec

from decks.cards.models import Card
from decks.games.mats import Asking, Offer
from engine.core.messages import PASS
from engine.core.narration import Line
from tournaments.online.models import Table
from tournaments.online.pacing import CLOCKS_WAIT
from tournaments.online.sights import GameSummary, Player, Sight
from tournaments.play.story import Turn, library_of, site_game_of, turns_in

# Milliseconds between polls. A move has to show within a second.
_EAGER: Final = 300
_STEADY: Final = 700
_IDLE: Final = 4000
_LATEST_LINES: Final = 2


class Choice(NamedTuple):
    offer: Offer

    @property
    def value(self) -> str:
        return msgspec.json.encode(self.offer.action).decode()

    @property
    def label(self) -> str:
        return str(Line(self.offer.line.parts))

    @property
    def is_pass(self) -> bool:
        return self.offer.action.do == PASS


class Side(NamedTuple):
    players: list[Player]
    wins: int

    @property
    def name(self) -> str:
        return " and ".join(player.name for player in self.players)


class Showing:
    def __init__(self, sight: Sight, log_held: str = "") -> None:
        """`log_held` is the `log_mark` of what the browser has already."""
        self.sight = sight
        self.game = site_game_of(sight.rules.name)
        self._log_held = log_held

    @property
    def frame(self) -> str:
        """What the page depends on, outside its live parts. When it changes, the page is loaded again."""
        sight = self.sight
        return f"{sight.stage if sight.view is None else 'board'} {sight.seat} {sight.may_judge}"

    @property
    def pace(self) -> int:
        sight = self.sight
        if sight.stage in (Table.State.OVER, Table.Halt.CLOSED):
            return _IDLE
        return _STEADY if sight.seat is None or sight.decision else _EAGER

    @property
    def is_unplayable(self) -> bool:
        """The match is under way, but its game no longer replays, so there is no board to show."""
        under_way = (Table.State.PLAYING, Table.State.CHECKING, Table.State.BETWEEN)
        return self.sight.view is None and self.sight.stage in under_way

    @cached_property
    def library(self) -> dict[str, Card]:
        return library_of(self.game, self.sight.cards)

    # The players

    @property
    def me(self) -> Player | None:
        return None if self.sight.seat is None else self.sight.players[self.sight.seat]

    @property
    def asked(self) -> Player | None:
        return None if self.sight.asked is None else self.sight.players[self.sight.asked]

    @cached_property
    def sides(self) -> list[Side]:
        players = self.sight.players
        return [Side([p for p in players if p.side == n], wins) for n, wins in enumerate(self.sight.score)]

    @property
    def free_seats(self) -> list[Player]:
        return [player for player in self.sight.players if not player.is_taken]

    @property
    def faces_only_bots(self) -> bool:
        """Then nobody is there to read anything into how fast an answer comes."""
        me = self.me
        return me is not None and all(player.bot for player in self.sight.players if player.side != me.side)

    @property
    def offers_passing_ahead(self) -> bool:
        """Where each question would otherwise cost both players a visit."""
        sight = self.sight
        is_slow = not (sight.table.minutes or self.faces_only_bots)
        return is_slow and self.me is not None and bool(sight.rules.reply_prompts)

    @property
    def do_clocks_wait(self) -> bool:
        return self.sight.note == CLOCKS_WAIT

    # The open question

    @cached_property
    def asking(self) -> Asking | None:
        sight = self.sight
        return self.game.ask(sight.rules, sight.decision, sight.view, sight.cards) if sight.decision else None

    @cached_property
    def choices(self) -> list[Choice]:
        return [Choice(offer) for offer in self.asking.offers] if self.asking else []

    @property
    def on_the_mat(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.offer.gesture.source]

    @property
    def off_the_mat(self) -> list[Choice]:
        return [choice for choice in self.choices if not choice.offer.gesture.source]

    # The end

    @property
    def summary(self) -> GameSummary:
        return next(game for game in self.sight.games if game.number == self.sight.game)

    @property
    def verdict(self) -> str:
        """Of the match once that is over, and until then of the game on the table."""
        sight, me = self.sight, self.me
        is_over = sight.stage == Table.State.OVER
        winner = sight.winning_side if is_over else self.summary.winning_side
        what = "the match" if is_over else f"game {sight.game}"
        what = what if sight.table.best_of > 1 else "the game"
        if winner is None:
            return f"Nobody wins {what}"
        if me:
            return f"You {'win' if me.side == winner else 'lose'} {what}"
        side = self.sides[winner]
        return f"{side.name} {'win' if len(side.players) > 1 else 'wins'} {what}"

    # The log

    @cached_property
    def turns(self) -> list[Turn]:
        sight = self.sight
        return turns_in(sight.rules, sight.events, sight.cards, sight.names, told_from=self.first_new_turn)

    @property
    def latest(self) -> list[Line]:
        turn = self.turns[-1]
        return [Line((turn.title,)), *turn.lines][-_LATEST_LINES:]

    @property
    def log_mark(self) -> str:
        return f"{self._telling}:{self.turns[-1].number}"

    @cached_property
    def first_new_turn(self) -> int:
        """The browser has those before it, and they cannot have changed, so they are not drawn again."""
        telling, _, turn = self._log_held.partition(":")
        is_number = turn.isascii() and turn.isdigit() and len(turn) < 6
        return int(turn) if is_number and telling == self._telling else 0

    @property
    def _telling(self) -> str:
        """Each game has a log of its own, and a rewind writes it anew."""
        sight = self.sight
        return f"{sight.game}.{sum(len(game.reshuffles) for game in sight.games)}"
