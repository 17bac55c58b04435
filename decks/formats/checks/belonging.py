"""Whether each card belongs: to the pool, to the deck's clan, and under its flag."""

from collections.abc import Iterator

from decks.formats.rules import Rules, Unity
from decks.formats.verdicts import Case, Check, Finding, Held, finding, total
from decks.games.base import UNDATED, Profile
from decks.games.names import fold, name_key


def is_in_pool(held: Held, rules: Rules) -> bool | None:
    if not (rules.eras or rules.sets) or {*held.eras} & {*rules.eras} or {*held.sets} & {*rules.sets}:
        return True
    return None if rules.eras and set(held.eras) == {UNDATED} else False


def check_pool(case: Case) -> Check:
    check = Check("Cards from the format's sets")
    check.problems += [
        Finding("unknown-card", held.unknown, (held.name,)) for held in case.deck if held.unknown
    ]
    known = {held.key: held for held in case.deck if held.key}.values()
    check.problems += [
        finding(
            "not-in-pool", f"{{cards}} ({held.numbers[0]}) is not in this format's sets. Take it out.", [held]
        )
        for held in known
        if is_in_pool(held, case.rules) is False
    ]
    if undated := [held for held in known if is_in_pool(held, case.rules) is None]:
        check.doubts.append(finding("not-in-pool", "The era of their sets is not known: {cards}.", undated))
    if provisional := [held for held in case.deck if not held.key and not held.unknown]:
        message = "Provisional, and checked once the library has them: {cards}."
        check.doubts.append(finding("provisional-card", message, provisional))
    return check


def check_unity(case: Case) -> Iterator[Check]:
    if (unity := case.rules.unity) is None:
        return
    cards = [held for held in case.deck if held.key]
    named = dict.fromkeys(
        faction for held in cards if not held.profile.joins_any for faction in held.profile.factions
    )
    of_nations = [
        clan for clan, nations in case.nations.items() if unity.with_nation and named.keys() & nations
    ]

    def misfits(faction: str, fit: bool | None) -> list[Held]:
        return [held for held in cards if _fits(case, unity, held, faction) is fit]

    best = min(
        dict.fromkeys([*named, *of_nations]),
        key=lambda faction: (total(misfits(faction, False)), total(misfits(faction, None))),
        default="",
    )
    check = Check(f"One {unity.noun} and its nation" if unity.with_nation else f"One {unity.noun}", best)
    if strangers := misfits(best, False):
        message = f"These are not of the deck's {unity.noun}: {{cards}}. Replace them with cards of {best}."
        check.problems.append(finding("clan", message, strangers))
    if unsure := misfits(best, None):
        check.doubts.append(
            finding("clan", f"It is not known whether these are of its {unity.noun}: {{cards}}.", unsure)
        )
    yield check


def _fits(case: Case, unity: Unity, held: Held, faction: str) -> bool | None:
    allowed = {faction, *(case.nations.get(faction, ()) if unity.with_nation else ())}
    is_guest = any(
        guest.name_has in held.name if guest.name_has else name_key(guest.name) == name_key(held.name)
        for guest in unity.guests
        if guest.of == faction
    )
    if held.profile.joins_any or is_guest or allowed.intersection(held.profile.factions):
        return True
    return None if held.profile.may_have_more_factions else False


def check_flag(case: Case) -> Iterator[Check]:
    """A card that the flag cannot use can still be charged, so it is legal."""
    if not case.rules.flag_zone:
        return
    check = Check("Cards that the flag can use")
    if case.flag and case.flag.has("flag"):
        flag = case.flag.profile
        cards = [
            held
            for held in case.deck
            if held.key and (zone := case.rules.zone(held.zone)) and not zone.in_reserve
        ]
        if useless := [held for held in cards if _can_use(flag, held.profile) is False]:
            check.notes.append(finding("flag", "Legal, but this flag cannot use: {cards}.", useless))
        if unsure := [held for held in cards if _can_use(flag, held.profile) is None]:
            check.notes.append(
                finding("flag", "Legal, but it is not known whether this flag can use: {cards}.", unsure)
            )
    yield check


def _can_use(flag: Profile, card: Profile) -> bool | None:
    if card.joins_any:
        return True
    is_of_its_kind = card.traits.get(flag.takes_only) if flag.takes_only else True
    is_taken = _is_taken(flag, card)
    return False if False in (is_of_its_kind, is_taken) else is_of_its_kind and is_taken


def _is_taken(flag: Profile, card: Profile) -> bool | None:
    """By its faction or its attribute."""
    part = fold(flag.takes_attribute or "")
    if {*card.factions} & {*flag.takes_factions} or (
        part and any(part in fold(a) for a in card.attributes or ())
    ):
        return True
    is_unsure = (flag.takes_factions and card.may_have_more_factions) or (part and card.attributes is None)
    return None if is_unsure or not (flag.takes_factions or part) else False
