"""A table's pads on the pages of its match, and the result that a pad offers."""

from typing import NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string

from foundation.accounts.actors import Actor
from foundation.compiled import compiled
from tournaments.events.models import Event, Match, Seat
from tournaments.events.views.games import Choice, Game, choice, games_at
from tournaments.play.contests import Contest, contests_of
from tournaments.scorepads.logs import LogLine, log_of
from tournaments.scorepads.models import may_keep_score
from tournaments.scorepads.sheets import Sheet, sheet_of

_pads_of = compiled(lambda match: match.pads.all())


class Offer(NamedTuple):
    """The pad's result, beside what has been reported so far."""

    result: Choice | None
    reported: Game


class Table(NamedTuple):
    contest: Contest
    sheet: Sheet | None
    offer: Offer | None

    @property
    def log(self) -> list[LogLine]:
        return log_of(self.sheet) if self.sheet else []


def offer_to(reader: Actor, sheet: Sheet) -> Offer | None:
    pad, match, result = sheet.pad, sheet.pad.match, sheet.result
    if match is None:
        return None
    side = match.side_of(reader)
    reported = next((each for each in games_at(match, side, is_staff=False) if each.board == pad.part), None)
    if reported is None:  # a player has left the seat
        return None
    if side is None:  # reports are the table's own business
        reported = reported._replace(mine=None, theirs=None)
    return Offer(choice(match, pad.part, result) if result else None, reported)


def match_panel(request: HttpRequest, match: Match) -> str:
    may_keep = may_keep_score(match, request.user)
    tables = [each for each in _tables(request, match, contests_of(match)) if each.sheet or may_keep]
    context = {"match": match, "tables": tables, "may_keep": may_keep}
    return render_to_string("scorepads/match_panel.html", context, request) if tables else ""


def table_panel(request: HttpRequest, match: Match, seat: Seat) -> str:
    tables = _tables(request, match, [each for each in contests_of(match) if seat in each.seats])
    context = {"match": match, "tables": tables}
    return render_to_string("scorepads/table_panel.html", context, request) if tables else ""


def _tables(request: HttpRequest, match: Match, contests: list[Contest]) -> list[Table]:
    """Those that keep a pad, or could begin one."""
    pads = {pad.board: pad for pad in _pads_of(match)}
    is_at_a_table = match.event.played == Event.Played.TABLES and not match.round.is_preview
    tables = []
    for contest in contests:
        if pad := pads.get(contest.number):
            pad.match = match
            sheet = sheet_of(pad)
            tables.append(Table(contest, sheet, offer_to(request.user, sheet) if sheet.is_over else None))
        elif is_at_a_table and not (contest.board or match).source:
            tables.append(Table(contest, None, None))
    return tables
