"""A table as one line of a list."""

from typing import NamedTuple

from foundation.accounts.actors import Actor
from tournaments.online.models import Chair, Table, TableQuerySet


class Row(NamedTuple):
    table: Table
    status: str
    needs_them: bool
    is_theirs: bool


def rows_of(tables: TableQuerySet, actor: Actor) -> list[Row]:
    return [_row(table, table.chair_of(actor)) for table in tables.with_chairs()]


def _row(table: Table, chair: Chair | None) -> Row:
    call = _call_to(table, chair) if chair and not table.halt else ""
    return Row(table, call or _status(table, chair), bool(call), chair is not None)


def _call_to(table: Table, chair: Chair) -> str:
    if table.state == Table.State.PLAYING and table.asked == chair.number:
        return "Your move"
    is_gathering = table.state in (Table.State.WAITING, Table.State.BETWEEN)
    return "Waiting for you" if is_gathering and not chair.is_ready else ""


def _status(table: Table, chair: Chair | None) -> str:
    if table.halt:
        return table.get_halt_display()
    if table.state != Table.State.OVER:
        return table.get_state_display()
    if table.winning_side is None:
        return "No winner"
    if chair is None:
        return f"{table.wins_a}–{table.wins_b}"
    return "Won" if table.rules.seating.side_of[chair.number] == table.winning_side else "Lost"
