"""What each zone and role holds."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from decks.formats.checks.counts import check_quota
from decks.formats.rules import MAIN, Role, Zone, bound
from decks.formats.verdicts import Case, Check, Finding, Held, advice, finding, total
from foundation.wording import counted


def _is_part_of_main(case: Case, zone: Zone) -> bool:
    return zone.part_of_main_until is not None and case.on < zone.part_of_main_until


def size_of(case: Case, zone: Zone) -> int:
    cards = case.in_zone(zone.code)
    for other in case.rules.zones if zone.code == MAIN else ():
        if _is_part_of_main(case, other):
            cards += [held for held in case.in_zone(other.code) if not held.has(other.home_of)]
    return total(held for held in cards if held.has(zone.counts) is not False)


def check_zone(case: Case, zone: Zone) -> Check:
    cards, size = case.in_zone(zone.code), size_of(case, zone)
    check = Check(_rule(zone), str(size))
    if not cards and _is_part_of_main(case, zone):
        # As with a first vanguard, a list that names none need only have the cards for one.
        for quota in zone.quotas:
            _include(check, zone, check_quota(case.in_zone(MAIN), structs.replace(quota, most=None)))
        return check
    if size < zone.least or (zone.most is not None and size > zone.most):
        check.problems.append(_wrong_size(zone, size, cards))
    _check_admission(case, zone, cards, check)
    for quota in zone.quotas if cards else ():
        _include(check, zone, check_quota(cards, quota, whole=f"The {zone.name}"))
    if cards and zone.opened_by:
        _check_opening(case, zone, cards, check)
    if check.problems and (odd := [held for held in cards if held.has(zone.waived_by)]):
        message = f"{{cards}} sets its own rules for the {zone.name}, which cannot be checked here."
        check.problems, check.doubts = [], [finding(zone.code, message, odd)]
    return check


def _rule(zone: Zone) -> str:
    if zone.most == zone.least == 1:
        return f"One {zone.name}"
    size = f"{bound(zone.least, zone.most)} cards"
    if zone.code == MAIN:
        return size.capitalize()
    return f"A {zone.name} of {zone.holds if zone.quotas else size}"


def _wrong_size(zone: Zone, size: int, cards: Sequence[Held]) -> Finding:
    fix = advice(size, zone.least, zone.most)
    if zone.code == MAIN:
        wanted = zone.least if zone.least == zone.most else bound(zone.least, zone.most)
        return Finding("deck-size", f"The deck has {counted(size, 'card')}, not {wanted}. {fix}")
    if not cards:
        return Finding(zone.code, f"The deck has no {zone.name}. Choose {zone.holds or 'one'} for it.")
    message = f"The {zone.name} has {counted(size, 'card')}, not {bound(zone.least, zone.most)}. {fix}"
    return finding(zone.code, message, cards)


def _check_admission(case: Case, zone: Zone, cards: Sequence[Held], check: Check) -> None:
    if not zone.admits:
        return
    code = "zone" if zone.code == MAIN else zone.code
    if refused := [held for held in cards if held.has(zone.admits) is False]:
        message = f"The {zone.name} is for {zone.holds}. Move or take out: {{cards}}."
        check.problems.append(finding(code, message, refused))
    if unsure := [held for held in cards if held.key and held.has(zone.admits) is None]:
        check.doubts.append(
            finding(code, f"It is not known whether the {zone.name} can hold: {{cards}}.", unsure)
        )


def _check_opening(case: Case, zone: Zone, cards: Sequence[Held], check: Check) -> None:
    others = [held for held in case.deck if held not in cards]
    if any(held.has(zone.opened_by) for held in others):
        return
    if unsure := [held for held in others if held.has(zone.opened_by) is None]:
        check.doubts.append(
            finding(zone.code, f"It is not known whether a {zone.name} is used by: {{cards}}.", unsure)
        )
    else:
        message = f"No card of this deck uses a {zone.name}. Take out: {{cards}}."
        check.problems.append(finding(zone.code, message, cards))


def _include(check: Check, zone: Zone, part: Check) -> None:
    check.problems += [structs.replace(each, code=zone.code) for each in part.problems]
    check.doubts += [structs.replace(each, code=zone.code) for each in part.doubts]


def may_fill(case: Case, role: Role) -> list[Held]:
    """The cards that are known to be allowed in a role: the one named for it, or else any."""
    return [
        held for held in _candidates(case, role) if held.has(role.trait) and not _is_barred(case, role, held)
    ]


def _candidates(case: Case, role: Role) -> list[Held]:
    return [held for held in case.deck if held.zone == role.code] or case.in_zone(MAIN)


def _is_barred(case: Case, role: Role, held: Held) -> bool:
    return any(each.role == role.code and held.is_among(each.names) for each in case.in_force)


def check_role(case: Case, role: Role) -> Check:
    """A named card that the restriction list bars is that list's problem."""
    check = Check(f"{role.needs.capitalize()} as {role.name}")
    named, candidates = [held for held in case.deck if held.zone == role.code], _candidates(case, role)
    able = [held for held in candidates if held.has(role.trait)]
    unsure = [
        held for held in candidates if held.has(role.trait) is None and not _is_barred(case, role, held)
    ]
    if total(named) > 1:
        message = f"The list names {total(named)} cards as its {role.name}. Keep one."
        check.problems.append(finding(role.code, message, named))
    elif may_fill(case, role) or (named and able):
        pass
    elif unsure:
        check.doubts.append(
            finding(role.code, f"It is not known whether the {role.name} can be: {{cards}}.", unsure)
        )
    elif able:
        check.problems.append(finding(role.code, f"{{cards}} may not be the {role.name}. Add another.", able))
    else:
        message = f"The {role.name} must be {role.needs}. {'Choose' if named else 'Add'} one."
        check.problems.append(finding(role.code, message, named))
    return check


def check_strays(case: Case) -> Iterator[Check]:
    for code in dict.fromkeys(held.zone for held in case.deck if held.zone not in case.rules.places):
        name, cards = code.replace("-", " "), [held for held in case.deck if held.zone == code]
        problem = finding("zone", f"This format has no {name}. Move or take out: {{cards}}.", cards)
        yield Check(f"No {name}", problems=[problem])
