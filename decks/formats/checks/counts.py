"""How many cards of a kind, and how many copies of a name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from decks.formats.rules import Quota, Rules, bound
from decks.formats.verdicts import Case, Check, Finding, Held, advice, finding, total
from decks.games.names import name_key


def check_quota(cards: Sequence[Held], quota: Quota, whole: str = "The deck") -> Check:
    sure = [held for held in cards if held.has(quota.trait)]
    unsure = [held for held in cards if held.has(quota.trait) is None]
    fewest, most = total(sure), total(sure) + total(unsure)
    allowed = most if quota.most is None else quota.most
    if len({name_key(held.name) for held in sure}) == 1 and not unsure:
        allowed = max(allowed, sure[0].profile.quotas_alone.get(quota.trait, 0))
    check = Check(str(quota), str(fewest) if fewest == most else f"{fewest}–{most}")
    if most < quota.least or fewest > allowed:
        fix = advice(most if most < quota.least else fewest, quota.least, allowed)
        message = (
            f"{whole} has {check.figure} {quota.noun}, and must have {bound(quota.least, quota.most)}. {fix}"
        )
        check.problems.append(finding(quota.code, message, sure))
    elif fewest < quota.least or most > allowed:
        message = f"The {quota.noun} cannot be counted without knowing more of: {{cards}}."
        check.doubts.append(finding(quota.code, message, unsure))
    return check


def limits_of(held: Held, rules: Rules) -> tuple[int, int]:
    """How many copies are surely allowed, and how many may be. They differ if the card's kind is unknown."""
    if held.profile.limit is not None:
        return held.profile.limit, held.profile.limit
    kinds = [(held.has(each.trait), each.most or 0) for each in rules.copies_of]
    possible = [most for holds, most in kinds if holds] or [rules.copies, *(m for h, m in kinds if h is None)]
    return min(possible), max(possible)


def check_copies(case: Case) -> Check:
    others = "".join(f", {each.most} for {each.noun}" for each in case.rules.copies_of)
    check = Check(f"At most {case.rules.copies} of a name{others}")
    by_name, by_group = defaultdict(list), defaultdict(list)
    for held in case.copies:
        by_name[name_key(held.name)].append(held)
        if held.profile.limit_group:
            by_group[held.profile.limit_group].append(held)
    for cards in by_name.values():
        _check_name(case, cards, check)
    for group, cards in by_group.items():
        sharing = cards + [held for held in by_name.get(name_key(group), []) if held not in cards]
        check.problems += _over_shared_limit(sharing, min(limits_of(held, case.rules)[1] for held in cards))
    for zone in (zone for zone in case.rules.zones if zone.stand_in):
        stand_ins = [held for held in case.copies if held.has(zone.stand_in)]
        for held in case.in_zone(zone.code) if stand_ins else ():
            originals = [each for each in by_name.get(name_key(held.name), []) if each not in stand_ins]
            check.problems += _over_shared_limit(originals + stand_ins, case.rules.copies)
    if barred := [held for held in case.deck if held.profile.limit == 0]:
        check.problems.append(finding("copy-limit", "No deck may hold: {cards}. Take that out.", barred))
    return check


def _check_name(case: Case, cards: list[Held], check: Check) -> None:
    cards = [held for held in cards if held.profile.limit != 0]
    if not cards:
        return
    stating = [held for held in cards if held.profile.limit is not None]
    surely, maybe = min(limits_of(held, case.rules) for held in stating or cards)
    count, why = total(cards), ""
    if (as_guest := _limit_as_guest(case, cards[0])) is not None:
        surely, maybe, why = as_guest, as_guest, f", and this flag allows {as_guest}"
    if count > maybe:
        message = f"{{cards}} is there {count} times{why}. {advice(count, 0, maybe)}"
        check.problems.append(finding("copy-limit", message, cards[:1]))
    elif count > surely:
        check.doubts.append(
            finding("copy-limit", "The limit of {cards} is not known without its type.", cards[:1])
        )


def _limit_as_guest(case: Case, held: Held) -> int | None:
    if not (case.flag and case.flag.has("flag") and held.profile.factions):
        return None
    is_at_home = set(held.profile.factions) & set(case.flag.profile.takes_factions)
    return None if is_at_home else held.profile.limit_as_guest


def _over_shared_limit(cards: list[Held], most: int) -> Iterator[Finding]:
    if len({name_key(held.name) for held in cards}) > 1 and total(cards) > most:
        message = f"These share a limit of {most}: {{cards}}. {advice(total(cards), 0, most)}"
        yield finding("copy-limit", message, cards)
