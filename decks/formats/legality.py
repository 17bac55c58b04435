"""Whether a deck is legal: one pure function, which gives every problem at once and never guesses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from decks.cards.names import name_key
from decks.formats.rules import NotAs, Quota, Restriction, Role, Rules, Total
from foundation.wording import counted


class Held(Struct, frozen=True):
    """One line of a deck. For a card that the library does not know, `unknown` says why."""

    name: str
    count: int
    zone: str
    key: str = ""  # tells apart the cards that share a name
    eras: frozenset[str] = frozenset()
    traits: Mapping[str, bool | None] = {}
    unknown: str = ""


class Finding(Struct, frozen=True):
    code: str
    message: str
    cards: tuple[str, ...] = ()


class Check(Struct, frozen=True):
    rule: str
    figure: str = ""
    problems: tuple[Finding, ...] = ()
    doubts: tuple[Finding, ...] = ()  # why the rule could not be checked

    @property
    def status(self) -> Literal["failed", "unverified", "passed"]:
        return "failed" if self.problems else "unverified" if self.doubts else "passed"


class Verdict(Struct, frozen=True):
    legal: bool
    verified: bool
    size: int
    problems: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    checks: tuple[Check, ...]


def judge(deck: Sequence[Held], rules: Rules, restrictions: Sequence[Restriction]) -> Verdict:
    playing = [held for held in deck if held.zone in rules.zones]
    size = _total(playing)
    checks = (
        _size(size, rules),
        *(_quota(playing, quota) for quota in rules.quotas),
        _copies(deck, rules),
        *(_role(playing, role, restrictions) for role in rules.roles),
        _pool(deck, rules),
        *_totals(deck, restrictions),
        *_stray_zones(deck, rules),
    )
    problems = tuple(problem for check in checks for problem in check.problems)
    doubts = tuple(doubt for check in checks for doubt in check.doubts)
    return Verdict(not problems, not doubts, size, problems, doubts, checks)


def may_fill(role: Role, deck: Sequence[Held], restrictions: Sequence[Restriction]) -> list[Held]:
    """The cards that are known to be allowed in a role: the one named for it, or else any."""
    barred = _barred_from(role, restrictions)
    named = [held for held in deck if held.zone == role.code]
    return [
        held for held in named or deck if held.traits.get(role.trait) and name_key(held.name) not in barred
    ]


def _barred_from(role: Role, restrictions: Sequence[Restriction]) -> set[str]:
    return {
        name_key(name)
        for r in restrictions
        if isinstance(r, NotAs) and r.role == role.code
        for name in r.names
    }


def _total(deck: Iterable[Held]) -> int:
    return sum(held.count for held in deck)


def _names(deck: Iterable[Held]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(held.name for held in deck))


def _advice(count: int, least: int, most: int) -> str:
    return f"Add {least - count}." if count < least else f"Take out {count - most}."


def _size(size: int, rules: Rules) -> Check:
    message = (
        f"The deck has {counted(size, 'card')}, not {rules.size}. {_advice(size, rules.size, rules.size)}"
    )
    problems = () if size == rules.size else (Finding("deck-size", message),)
    return Check(f"Exactly {rules.size} cards", str(size), problems)


def _quota(deck: Sequence[Held], quota: Quota) -> Check:
    sure = [held for held in deck if held.traits.get(quota.trait)]
    unsure = [held for held in deck if held.traits.get(quota.trait) is None]
    fewest, most = _total(sure), _total(sure) + _total(unsure)
    figure = str(fewest) if fewest == most else f"{fewest}–{most}"
    if most < quota.least or fewest > quota.most:
        count = most if most < quota.least else fewest
        message = f"The deck has {figure} {quota.noun}, and must have {quota.bound}. "
        problem = Finding(quota.code, message + _advice(count, quota.least, quota.most), _names(sure))
        return Check(str(quota), figure, (problem,))
    if fewest < quota.least or most > quota.most:
        message = f"The {quota.noun} cannot be counted without knowing more of: {'; '.join(_names(unsure))}."
        return Check(str(quota), figure, doubts=(Finding(quota.code, message, _names(unsure)),))
    return Check(str(quota), figure)


def _copies(deck: Sequence[Held], rules: Rules) -> Check:
    counts: Counter[str] = Counter()
    for held in deck:
        counts[name_key(held.name)] += held.count
    names = {name_key(held.name): held.name for held in deck}
    problems = tuple(
        Finding(
            "copy-limit",
            f"{names[key]} is there {count} times. {_advice(count, 0, rules.copies)}",
            (names[key],),
        )
        for key, count in counts.items()
        if count > rules.copies
    )
    return Check(f"At most {rules.copies} of a name", problems=problems)


def _role(deck: Sequence[Held], role: Role, restrictions: Sequence[Restriction]) -> Check:
    rule = f"{role.needs.capitalize()} as {role.name}"
    named = [held for held in deck if held.zone == role.code]
    pool = named or deck

    def failed(code: str, message: str, cards: Sequence[Held]) -> Check:
        return Check(rule, problems=(Finding(code, message, _names(cards)),))

    if _total(named) > 1:
        return failed(role.code, f"The list names {_total(named)} cards as its {role.name}. Keep one.", named)
    if may_fill(role, deck, restrictions):
        return Check(rule)
    if unsure := [held for held in pool if held.traits.get(role.trait) is None]:
        message = f"It is not known whether the {role.name} can be: {'; '.join(_names(unsure))}."
        return Check(rule, doubts=(Finding(role.code, message, _names(unsure)),))
    if barred := [held for held in pool if held.traits[role.trait]]:
        message = f"{'; '.join(_names(barred))} may not be the {role.name}. Choose another."
        return failed("restricted" if named else role.code, message, barred)
    return failed(
        role.code, f"The {role.name} must be {role.needs}. {'Choose' if named else 'Add'} one.", named
    )


def _pool(deck: Sequence[Held], rules: Rules) -> Check:
    problems = [Finding("unknown-card", held.unknown, (held.name,)) for held in deck if held.unknown]
    outside = _names(held for held in deck if not held.unknown and held.eras.isdisjoint(rules.eras))
    problems += [Finding("not-in-pool", f"{name} is not in this format's sets.", (name,)) for name in outside]
    return Check("Cards from the format's sets", problems=tuple(problems))


def _totals(deck: Sequence[Held], restrictions: Sequence[Restriction]) -> Iterator[Check]:
    for total in (restriction for restriction in restrictions if isinstance(restriction, Total)):
        keys = set(map(name_key, total.names))
        group = [held for held in deck if name_key(held.name) in keys]
        count = _total(group)
        message = f"{total}. The deck has {count}. {_advice(count, 0, total.most)}"
        problems = (Finding("restricted", message, _names(group)),) if count > total.most else ()
        yield Check(f"At most {total.most} restricted cards", str(count), problems)


def _stray_zones(deck: Sequence[Held], rules: Rules) -> Iterator[Check]:
    for zone in dict.fromkeys(held.zone for held in deck if held.zone not in rules.zones):
        name, cards = zone.replace("-", " "), _names(held for held in deck if held.zone == zone)
        problem = Finding("zone", f"This format has no {name}. Move or take out: {'; '.join(cards)}.", cards)
        yield Check(f"No {name}", problems=(problem,))
