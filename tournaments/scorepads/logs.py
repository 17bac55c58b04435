"""A pad's taps in words, for the players and for a judge. What was undone or set aside stays in it."""

from datetime import datetime, timedelta
from typing import Final, NamedTuple

from tournaments.scorepads.models import Pad, Tap
from tournaments.scorepads.sheets import Sheet

Kind = Tap.Kind
ONE_HIT: Final = timedelta(seconds=4)
LATE: Final = timedelta(minutes=1)
_PLAIN: Final[dict[str, str]] = {
    Kind.UNDO: "Undo",
    Kind.START_CLOCK: "The clock starts",
    Kind.PAUSE_CLOCK: "The clock is paused",
    Kind.RESET_CLOCK: "The clock is reset",
}


class LogLine(NamedTuple):
    at: datetime
    by: str
    text: str
    is_void: bool
    note: str
    ends_a_game: bool


def log_of(sheet: Sheet) -> list[LogLine]:
    """Oldest first. Quick taps that make one hit are one line."""
    undone_by = {tap.undoes: tap for tap in sheet.taps if tap.kind == Kind.UNDO and not tap.objection}
    runs: list[list[Tap]] = []
    for tap in sheet.taps:
        if tap.kind == Kind.UNDO and not tap.objection:
            continue
        if runs and _goes_on(runs[-1][-1], tap) and not {tap.key, runs[-1][-1].key} & undone_by.keys():
            runs[-1].append(tap)
        else:
            runs.append([tap])
    return [_line(sheet.pad, run[0], run[-1], undone_by.get(run[0].key)) for run in runs]


def _goes_on(before: Tap, tap: Tap) -> bool:
    if before.was is None or tap.was is None or tap.now is None:
        return False
    is_alike = all(
        getattr(before, name) == getattr(tap, name) for name in ("seat", "game", "by", "objection")
    )
    is_one_way = before.now == tap.was and (before.was < tap.was) == (tap.was < tap.now)
    return is_alike and is_one_way and abs(tap.at - before.at) <= ONE_HIT


def _line(pad: Pad, first: Tap, last: Tap, undo: Tap | None) -> LogLine:
    notes = []
    if first.objection:
        notes.append(f"not counted: {first.objection}")
    if undo:
        notes.append(f"undone by {undo.by}" if undo.by else "undone")
    if (delay := last.received_at - first.at) > LATE:
        notes.append(f"arrived {delay // timedelta(minutes=1)} min later")
    is_void = bool(first.objection or undo)
    ends_a_game = first.kind in (Kind.WIN, Kind.DRAW) and not is_void
    return LogLine(first.at, first.by, _words(pad, first, last), is_void, "; ".join(notes), ends_a_game)


def _words(pad: Pad, first: Tap, last: Tap) -> str:
    if first.seat is not None:
        return f"{pad.names[first.seat]}: {pad.scoring.noun} {first.was} → {last.now}"
    if first.side is not None:
        return f"Game {first.game} to {pad.sides[first.side]}"
    if first.kind in (Kind.DRAW, Kind.RESTART):
        return f"Game {first.game} {'is drawn' if first.kind == Kind.DRAW else 'begins again'}"
    return _PLAIN[first.kind]
