from collections.abc import Sequence
from typing import Final

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, user_of
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row, take_lock
from foundation.wording import one_of, printable, short_code
from tournaments.events import results
from tournaments.events.models import Match
from tournaments.events.pulses import stir, stir_afterwards
from tournaments.play.contests import contests_of
from tournaments.scorepads import limits
from tournaments.scorepads.models import Pad, Tap, may_keep_score
from tournaments.scorepads.sheets import Sheet, sheet_of

_NOT_YOURS: Final = "Only this table's players and the event's staff may keep its score."
_DETAILS: Final[dict[str, set[str]]] = {
    Tap.Kind.COUNT: {"seat", "was", "now"},
    Tap.Kind.WIN: {"side"},
    Tap.Kind.UNDO: {"undoes"},
}


@transaction.atomic
def start_pad(*, game: str, names: Sequence[str], minutes: int, by: Actor) -> Pad:
    """One without a match. Whoever has its address may tap it."""
    tables = GAMES[game].scoring.loses_at
    if len(names) not in tables:
        raise Refused(f"{GAMES[game].name} is for {one_of(map(str, tables))} players, not {len(names)}.")
    named = [printable(name).strip() or f"Player {number}" for number, name in enumerate(names, 1)]
    if len(set(named)) < len(named):
        raise Refused("Give each player a name of their own.")
    _make_room(by)
    pad = Pad.objects.create(game=game, names=named, minutes=minutes, user=user_of(by))
    audit(by, "started", pad)
    return pad


@transaction.atomic
def clear_away() -> None:
    """Unused pads without a match. They are locked first, so one that is being tapped stays."""
    unused = Pad.objects.filter(match=None, used_at__lt=timezone.now() - limits.KEEP_UNUSED_FOR)
    Pad.objects.filter(pk__in=list(unused.select_for_update().values_list("pk", flat=True))).delete()


def _make_room(by: Actor) -> None:
    take_lock("score pads")
    clear_away()
    if Pad.objects.of(by).count() >= limits.MAX_PER_KEEPER:
        raise Refused(f"You have used {limits.MAX_PER_KEEPER} pads in a week. Go on with one of those.")
    if (
        user_of(by) is None
        and Pad.objects.filter(match=None, user=None).count() >= limits.MAX_OF_ALL_VISITORS
    ):
        raise Refused("The room for visitors' pads is full. Sign in to start one.")


@transaction.atomic
def renew_address(*, pad: Pad, by: Actor) -> Pad:
    """Of one without a match. Every phone that has it open loses it."""
    if not pad.was_started_by(by):
        raise PermissionDenied("Only whoever started this pad may give it a new address.")
    lock_row(pad)
    pad.code = short_code()
    pad.save(update_fields=["code"])
    audit(by, "gave a new address to", pad)
    return pad


@transaction.atomic
def open_pad(*, match: Match, board: int = 0, by: Actor) -> Pad:
    """The table's one pad, which whoever asks first makes."""
    if not may_keep_score(match, by):
        raise PermissionDenied(_NOT_YOURS)
    results.lock_published(match)
    if pad := match.pads.filter(board=board).first():
        return pad
    contests = {each.number: each for each in contests_of(match)}
    if board not in contests:
        seats = one_of(map(str, contests)) if contests and 0 not in contests else ""
        raise Refused(f"Name the seat: {seats}." if seats else "There is no such game at this table.")
    if (contests[board].board or match).source:
        raise Refused("This game already has a result.")
    event, names = match.event, list(map(str, contests[board].seats))
    pad = match.pads.create(game=event.format.game, names=names, minutes=event.minutes, board=board)
    audit(by, "started", pad)
    stir(event, match.entries)
    return pad


@transaction.atomic
def record_taps(*, pad: Pad, taps: Sequence[Tap], by: Actor) -> Sheet:
    """Each key is logged once, however often it is sent. The taps are their own audit log."""
    if not pad.is_kept_by(by):
        raise PermissionDenied(_NOT_YOURS)
    for index, tap in enumerate(taps):
        if fault := _fault(tap, pad):
            raise Refused(f"taps[{index}]: {fault}")
    _lock(pad)
    sheet, name = sheet_of(pad), _name_at(pad, by)
    was_over = sheet.is_over
    known = {tap.key for tap in sheet.taps}
    for tap in taps:
        if tap.key not in known:
            known.add(tap.key)
            tap.pad, tap.by, tap.objection = pad, name, sheet.objection_to(tap)
            sheet.add(tap)
    if len(sheet.taps) > limits.MAX_TAPS:
        raise Refused(f"The pad is full: it holds {limits.MAX_TAPS:,} taps.")
    Tap.objects.bulk_create(sheet.taps[pad.length :])
    pad.length, pad.used_at = len(sheet.taps), timezone.now()
    pad.save(update_fields=["length", "used_at"])
    if pad.match and (was_over or sheet.is_over):  # the players' pages offer to report it
        stir_afterwards(pad.match.event, pad.match.entries)
    return sheet


def _fault(tap: Tap, pad: Pad) -> str:
    given = {name for names in _DETAILS.values() for name in names if getattr(tap, name) not in (None, "")}
    if given != (needed := _DETAILS.get(tap.kind, set())):
        return f"a tap of the kind “{tap.kind}” takes {', '.join(sorted(needed)) or 'no details'}."
    if (tap.seat or 0) >= len(pad.names):
        return f"the seats are 0 to {len(pad.names) - 1}."
    if (tap.side or 0) > 1:
        return "the sides are 0 and 1."
    if max(tap.was or 0, tap.now or 0) > pad.scoring.most:
        return f"the pad counts {pad.scoring.noun} from 0 to {pad.scoring.most}."
    return "it leaves the count as it was." if tap.now is not None and tap.now == tap.was else ""


def _lock(pad: Pad) -> None:
    match = pad.match
    lock_row(pad)
    pad.match = match  # with its round and event, which need not be read again


def _name_at(pad: Pad, actor: Actor) -> str:
    if pad.match is None:
        return ""
    seats = (seat for entry in pad.match.entries for seat in entry.members if seat.belongs_to(actor))
    return str(next(seats, None) or f"{user_of(actor) or 'The host'} (staff)")


@transaction.atomic
def report_from(*, pad: Pad, length: int | None = None, by: Actor) -> results.Outcome:
    """Report the pad's score as the actor's own word. `length` is how many taps they have seen."""
    if not pad.is_kept_by(by):
        raise PermissionDenied(_NOT_YOURS)
    if (match := pad.match) is None:
        raise Refused("This pad belongs to no match.")
    results.lock_published(match)
    _lock(pad)
    if length not in (None, pad.length):
        raise Conflict("The pad has just been tapped on another phone. Look at the score, and report again.")
    if (result := sheet_of(pad).result) is None:
        raise Refused("A match in the cut needs a winner.")
    return results.report_result(
        match=match,
        wins={entry.pk: games for entry, games in zip(match.entries, result, strict=False)},
        draws=result.draws,
        double_loss=result.double_loss,
        board=pad.board,
        by=by,
    )
