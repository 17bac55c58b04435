"""Taking actions at a locked table."""

from datetime import timedelta

from django.utils import timezone

from engine.core.errors import EngineError
from engine.core.game import AnyGame
from engine.core.messages import TURN, Action
from foundation.errors import Refused
from tournaments.online import pacing
from tournaments.online.limits import INCREMENT, READY_FOR
from tournaments.online.models import Move, Table
from tournaments.online.passing import forget_passes, goes_by_itself
from tournaments.online.rebuilding import as_text, bare_record, rebuilt, setup_of


class Unplayable(Refused):
    """The engine's own message could name a hidden card, so it is not repeated."""

    def __init__(self) -> None:
        super().__init__("This game no longer replays under the site's present rules.")


def in_memory(table: Table) -> AnyGame:
    """The game on the table, as of the table's version."""
    try:
        return rebuilt(bare_record(table.current, before=table.version))
    except EngineError as error:
        raise Unplayable from error


class Referee:
    """One visit to the game on the table: `take` any actions, then `carry_on`."""

    def __init__(self, table: Table, live: AnyGame | None = None) -> None:
        self.table, self.game = table, table.current
        self.live = live or in_memory(table)
        self._moves: list[Move] = []
        pacing.stop_clock(table)

    def take(self, action: Action) -> None:
        """Raises IllegalAction."""
        table, told = self.table, len(self.live.state.events)
        self.live.apply(action)
        clocks = self.game.clocks.copy()
        self._moves.append(Move(game=self.game, version=table.version, action=as_text(action), clocks=clocks))
        table.version += 1
        for event in self.live.state.events[told:]:
            if event.kind == TURN:
                forget_passes(table, at_turn_of=event.seat)

    def wind_clock(self, seat: int) -> None:
        """After a player's own answer. What it adds never lifts a clock above full."""
        full, left = self.table.allowance, self.game.clocks[seat]
        self.game.clocks[seat] = full if self.table.days else max(left, min(full, left + INCREMENT))

    def carry_on(self) -> None:
        """Pass the steps that need nobody, and store it all."""
        table, game, live = self.table, self.game, self.live
        while action := goes_by_itself(table, live):
            self.take(action)
        Move.objects.bulk_create(self._moves)
        game.length = len(live.state.actions)
        if outcome := live.outcome:
            game.result, game.winning_side, game.rule = outcome.result, outcome.winner, outcome.rule
        game.save(update_fields=["length", "clocks", "result", "winning_side", "rule"])
        table.state = Table.State.CHECKING if outcome else Table.State.PLAYING
        table.asked = live.decision.seat if live.decision else None
        table.failures = 0
        pacing.wait(table)


def begin_if_ready(table: Table) -> None:
    if not table.halt and all(chair.is_ready for chair in table.seated):
        if _has_gone_stale(table):
            pacing.hold_clocks(table)
        begin(table)
    elif table.state == Table.State.WAITING:
        pacing.wait(table)
    else:
        table.publish()  # without putting off the start


def _has_gone_stale(table: Table) -> bool:
    """Whoever made a challenge long ago need not be there now. At an event, readiness lapses instead."""
    is_a_challenge = table.state == Table.State.WAITING and not table.match_id
    return is_a_challenge and timezone.now() - table.changed_at > timedelta(seconds=READY_FOR)


def begin(table: Table) -> None:
    """Deal the next game, or take up one that has waited while a judge had an earlier one played again."""
    game = table.current
    if not game.setup:
        decks = list(table.chairs.values_list("deck", flat=True))
        try:
            game.setup = setup_of(table.rules, decks, game.seed, _first_seat(table))
        except EngineError as error:
            raise Refused("The engine cannot set up a game with these decks.") from error
        game.clocks = [table.allowance] * len(decks)
        game.save(update_fields=["setup", "clocks"])
    forget_passes(table)
    Referee(table).carry_on()


def _first_seat(table: Table) -> int | None:
    """The side that lost the last game. Where none did, the seed picks."""
    last = table.games.filter(number=table.playing - 1).values_list("winning_side", flat=True).first()
    return None if last is None else table.rules.seating.teams[1 - last][0]
