"""Who meets whom in a round: by Swiss points, by rotation or by the bracket."""

from collections.abc import Sequence

from engine.core.randomness import Stream, derive
from foundation.compiled import compiled
from foundation.errors import Refused
from foundation.memory import collector_paused
from tournaments.events import cut
from tournaments.events.limits import MAX_ROUND_ROBIN
from tournaments.events.models import Entry, Event, Match, Round
from tournaments.events.seating import bye, seat
from tournaments.events.standings import Row, standings_of
from tournaments.swiss import round_robin
from tournaments.swiss.pairing import pair

Wish = tuple[int, int | None]  # two entries that are to meet, or one that is to have a bye


@collector_paused()
def fill(round_: Round, wishes: Sequence[Wish] = ()) -> None:
    """Make the matches of an empty round."""
    event = round_.event
    if round_.is_cut:
        cut.fill(round_)
    elif event.structure == Event.Structure.ROUND_ROBIN:
        if round_.number == 1:
            _draw_rotation(event)
        _require_two(event, event.entries.playing().count())
        seat(round_, rotation_matches(round_))
    else:
        field = [row for row in standings_of(event) if row.is_in]
        _require_two(event, len(field))
        seat(round_, swiss_matches(round_, field, wishes))


def _require_two(event: Event, still_in: int) -> None:
    if still_in < 2:
        raise Refused(f"A round needs two {event.entry_noun}s who are still in.")


def pair_again(round_: Round) -> None:
    """After the field or the standings have changed. Pairings made by hand stay, while both still play."""
    wishes = list(round_.matches.filter(why=Match.Why.HAND).values_list("a", "b"))
    round_.matches.all().delete()
    try:
        fill(round_, wishes)
    except Refused:  # too few are left for the round
        remove(round_)


_previews_of = compiled(lambda event: event.rounds.filter(is_preview=True))


def refresh_preview(event: Event) -> None:
    for preview in _previews_of(event)[:1]:
        preview.event = event
        pair_again(preview)


def remove(round_: Round) -> None:
    event = round_.event
    round_.delete()
    if not event.rounds.filter(is_cut=True).exists():
        event.entries.exclude(cut_seed=None).update(cut_seed=None)
    if round_.number == 1:
        _open_again(event)
    event.is_mending = False
    event.save(update_fields=["state", "is_mending"])


def _open_again(event: Event) -> None:
    """Those whom the start left out are back, and those who took their places wait again."""
    entered, waiting, no_show = Entry.Status.ENTERED, Entry.Status.WAITING, Entry.Status.NO_SHOW
    event.entries.filter(status=entered, status_when_open=waiting).update(status=waiting)
    event.entries.filter(status=no_show, status_when_open=entered).update(status=entered)
    event.entries.update(rotation=None, status_when_open="")
    event.state = Event.State.OPEN


def swiss_matches(round_: Round, field: Sequence[Row], wishes: Sequence[Wish]) -> list[Match]:
    """Wishes and earned byes are set aside first. The rest of the field is paired by the Swiss rules."""
    rows = {row.entry.pk: row for row in field}
    matches = [
        _match(round_, rows[a], rows[b], Match.Why.HAND) if b else bye(round_, a, Match.Why.HAND)
        for a, b in wishes
        if a in rows and (b is None or b in rows)
    ]
    placed = {pk for match in matches for pk in (match.a_id, match.b_id)}
    rest = []
    for pk, row in rows.items():
        if pk not in placed and row.entry.earned_byes >= round_.number:
            matches.append(bye(round_, pk, Match.Why.EARNED))
        elif pk not in placed:
            rest.append(row)
    pairings = pair(
        [row.standing for row in rest],
        seed=derive(round_.event.seed, "round", round_.number),
        clubs={row.entry.pk: row.entry.club.casefold() for row in rest if row.entry.club},
    )
    matches += [
        bye(round_, int(each.a), Match.Why.BYE)
        if each.b is None
        else _match(round_, rows[int(each.a)], rows[int(each.b)], Match.Why.SCORE)
        for each in pairings
    ]
    return sorted(matches, key=lambda match: (-match.points_a, -match.points_b))


def _match(round_: Round, one: Row, other: Row, why: Match.Why) -> Match:
    high, low = sorted((one, other), key=lambda row: row.rank)
    return Match(
        round=round_,
        a_id=high.entry.pk,
        b_id=low.entry.pk,
        why=why,
        points_a=high.standing.score,
        points_b=low.standing.score,
        is_rematch=any(each.opponent == low.entry.pk for each in high.standing.card.showings),
    )


def rotation_length(event: Event) -> int:
    return round_robin.length(len(_rotation(event)) or event.entries.playing().count())


def _rotation(event: Event) -> list[Entry]:
    return list(event.entries.exclude(rotation=None).order_by("rotation"))


def _draw_rotation(event: Event) -> None:
    entries = list(event.entries.playing())
    if not 2 <= len(entries) <= MAX_ROUND_ROBIN:
        raise Refused(f"A round robin is for 2 to {MAX_ROUND_ROBIN} {event.entry_noun}s.")
    Stream(derive(event.seed, "rotation")).shuffle(entries)
    for place, entry in enumerate(entries):
        entry.rotation = place
    event.entries.update(rotation=None)
    Entry.objects.bulk_update(entries, ["rotation"])


def join_rotation(entry: Entry) -> None:
    event = entry.event
    if not event.rounds.filter(is_preview=False).exists():
        return  # the rotation is drawn again with the preview
    places = len(_rotation(event))
    if places % 2 == 0:
        raise Refused("A round robin of an even field has no free place. Undo its rounds to add somebody.")
    entry.rotation = places
    entry.save(update_fields=["rotation"])


def rotation_matches(round_: Round) -> list[Match]:
    entries = _rotation(round_.event)
    if round_.number > round_robin.length(len(entries)):
        raise Refused("Everybody has met everybody.")
    matches = []
    for places in round_robin.meetings(len(entries), round_.number):
        match [entries[place] for place in places if entries[place].is_playing]:
            case [a, b]:
                matches.append(Match(round=round_, a=a, b=b, why=Match.Why.ROTATION))
            case [alone]:
                matches.append(bye(round_, alone.pk, Match.Why.WALKOVER))
    return matches
