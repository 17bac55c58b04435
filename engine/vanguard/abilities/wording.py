"""Saying a tree in our own words. Signs in square brackets are those that printed cards use."""

from collections.abc import Iterable
from typing import Final, assert_never

from engine.vanguard.abilities import trees as t
from engine.vanguard.zones import DECK, FIELD, HAND, LOCKED, UNITS, Zone

_CIRCLES: Final = {"vanguard": "VC", "rear-guard": "RC", "guardian": "GC"}
_PILES: Final = {"drop": "drop zone", "damage": "damage zone", "bind": "bind zone", "trigger": "trigger zone"}
_OWNERS: Final = {"you": "your", "opponent": "the opposing", "each": "any", "team": "your team's"}
_PLAYERS: Final = {"you": "you", "opponent": "your opponent", "each": "every player", "team": "your team"}
_SKILLS: Final = {"boost": "Boost", "intercept": "Intercept", "twin-drive": "Twin Drive"}
_NOT_VERBS: Final = ("as ", "for ", "if ", "the ", "you ")
_TRAITS: Final[dict[type[t.Trait], str]] = {
    t.CannotAttack: "cannot attack",
    t.ReachesBackRow: "can also attack the opposing back row in its own column",
    t.AttacksAll: "attacks every opposing unit at once",
    t.CannotBeHit: "cannot be hit",
    t.CannotRide: "cannot be your ride for the turn",
    t.CannotGuard: "cannot be called as a guardian",
}
_EVENTS: Final[dict[t.Happening, str]] = {
    "placed": "{who} is placed",
    "ridden": "{who} is ridden by {other}",
    "attacks": "{who} attacks {other}",
    "boosts": "{who} boosts {other}",
    "hits": "{who} hits {other}",
    "boosted-attack-hits": "an attack that {who} boosts hits {other}",
    "drive-reveals": "{who} drive checks {other}",
    "intercepts": "{who} intercepts",
    "legions": "{who} forms a Legion",
    "dropped": "{who} goes to the drop zone",
    "battle-ends": "an attack by {who} is over",
    "draws": "a card is drawn by {who}",
    "main-begins": "the main phase begins for {who}",
    "end-begins": "the end phase begins for {who}",
}


def describe(ability: t.Ability) -> str:
    head = f"[{type(ability).__name__.upper()}]"
    if ability.zones != FIELD:
        head += _zones(ability.zones)
    if ability.limit_break:
        head += f"[Limit-Break {ability.limit_break}]"
    body = _body(ability)
    if isinstance(ability, t.Act) and ability.is_legion:
        return f"{head}[Legion] ({body[0].upper()}{body[1:]}.)"  # as on the card, the rest is a reminder
    keyword = f"{ability.keyword}: " if ability.keyword else ""
    return f"{head} {keyword}{body[0].upper()}{body[1:]}."


def _body(ability: t.Ability) -> str:
    if isinstance(ability, t.Cont):
        grants = f"{_selector(ability.target)} {_grants(ability.grants)}"
        if ability.for_each:
            grants += f" for {_cards(ability.for_each, None)}"
        return f"while {_conditions(ability.conditions)}, {grants}" if ability.conditions else grants
    effects = _effects(ability.effects)
    cost = _and(map(_effect, ability.cost))
    if isinstance(ability, t.Act):
        terms = ["once only"] if ability.once else []
        terms += [f"while {_conditions(ability.conditions)}"] if ability.conditions else []
        return ", ".join([*terms, f"{cost}: {effects}" if cost else effects])
    clauses = [_when(ability.when)]
    if ability.conditions:
        clauses.append(f"if {_conditions(ability.conditions)}")
    link = ", and if you do, " if effects.startswith(_NOT_VERBS) else " to "
    return ", ".join([*clauses, f"you may {cost}{link}{effects}" if cost else effects])


def _and(phrases: Iterable[str]) -> str:
    return " and ".join(phrases)


def _zones(zones: tuple[Zone, ...]) -> str:
    return "(" + "/".join(_CIRCLES.get(zone, zone.capitalize()) for zone in zones) + ")"


def _when(when: t.When) -> str:
    who = _PLAYERS[when.who] if isinstance(when.who, str) else _one(when.who)
    text = _EVENTS[when.event].format(who=who, other=_one(when.other) if when.other else "")
    text = text.strip().removesuffix(" by")
    if when.on:
        text += f" {'from' if when.event == 'dropped' else 'on'} {_zones(when.on)}"
    return f"when {text}{' in your main phase' if when.in_your_main_phase else ''}"


def _one(selector: t.This | t.Cards) -> str:
    return "this unit" if isinstance(selector, t.This) else _cards(selector, 1)


def _selector(selector: t.Selector) -> str:
    match selector:
        case t.This():
            return "this unit"
        case t.That():
            return "that unit"
        case t.Cards():
            return _cards(selector, None)
        case t.Choose():
            return ("up to " if selector.up_to else "") + _cards(selector.among, selector.count)


def _cards(cards: t.Cards, count: int | None, quantity: str = "") -> str:
    """`count` cards, or each of them if None."""
    match = cards.match or t.Match()
    owner, kind, tail = _OWNERS[cards.whose], _qualities(match), _tail(match)
    quantity = quantity or ("each" if count is None else "one" if count == 1 else str(count))
    if cards.zones == ("vanguard",) and cards.whose != "each":
        return f"{owner} {kind}vanguard{tail}"
    if cards.zones and set(cards.zones) <= set(FIELD):
        nouns = "units" if cards.zones == UNITS else " or ".join(f"{zone}s" for zone in cards.zones)
        return f"{quantity} of {owner} {kind}{nouns}{tail}"
    if cards.zones == (LOCKED,):
        return f"{quantity} of {owner} locked cards"
    where = " or ".join(_PILES.get(zone, zone) for zone in cards.zones)
    noun = "card" if count in (None, 1) else "cards"
    return f"{quantity} {kind}{noun}{tail}" + (f" in {owner} {where}" if where else "")


def _qualities(match: t.Match) -> str:
    words = ["other"] if match.another else []
    if match.face_up is not None:
        words.append("face-up" if match.face_up else "face-down")
    if match.status in ("attacking", "attacked", "deleted"):
        words.append(match.status)
    if match.row:
        words.append(f"{match.row}-row")
    if match.min_grade is not None and match.min_grade == match.max_grade:
        words.append(f"grade {match.min_grade}")
    if match.clan:
        words.append(f"<{match.clan}>")
    return "".join(f"{word} " for word in words)


def _tail(match: t.Match) -> str:
    words = ["named " + " or ".join(f'"{name}"' for name in match.names)] if match.names else []
    if match.not_named:
        words.append(f'other than "{match.not_named}"')
    if match.name_has:
        words.append(f'with "{match.name_has}" in the name')
    if match.status == "in-legion":
        words.append("in Legion")
    if match.min_grade != match.max_grade:
        if match.min_grade is not None:
            words.append(f"of grade {match.min_grade} or more")
        if match.max_grade is not None:
            words.append(f"up to grade {match.max_grade}")
    if match.same_clan is not None:
        words.append("of this unit's clan" if match.same_clan else "outside this unit's clan")
    return "".join(f" {word}" for word in words)


def _conditions(conditions: tuple[t.Condition, ...]) -> str:
    return _and(map(_condition, conditions))


def _condition(condition: t.Condition) -> str:
    if isinstance(condition, t.YourTurn):
        return "it is your turn"
    if isinstance(condition, t.ThisIs):
        return f"this unit is {_description(condition.match)}"
    cards = condition.cards
    if isinstance(condition, t.MoreThan):
        return f"{_cards(cards, 2, 'the')} outnumber {_cards(condition.than, 2, 'the')}"
    bounds = condition.at_least, condition.at_most
    if cards.zones == ("vanguard",) and cards.match and bounds in ((1, None), (0, 0)):
        verb = "is" if condition.at_least else "is not"
        return f"{_OWNERS[cards.whose]} vanguard {verb} {_description(cards.match)}"
    if condition.at_most == 0:
        return f"you count {_cards(cards, 2, 'no').replace('no of', 'none of')}"
    if condition.at_most is not None:
        return f"you count {_cards(cards, 2, f'{condition.at_least} to {condition.at_most}')}"
    return f"you {'have' if cards.whose == 'you' else 'count'} at least {_cards(cards, condition.at_least)}"


def _description(match: t.Match) -> str:
    qualities = _qualities(match).strip() or ("one" if match.name_has else "")
    return f"{qualities}{_tail(match)}".strip()


def _grants(grants: tuple[t.Grant, ...]) -> str:
    return _and(f"has {_grant(g)}" if isinstance(g, t.Figure | t.Gains) else _grant(g) for g in grants)


def describe_grant(grant: t.Grant) -> str:
    """A few words for the board, which has no room for a whole ability."""
    return "has an extra ability" if isinstance(grant, t.Gains) else _grant(grant)


def _grant(grant: t.Grant) -> str:
    match grant:
        case t.Power() | t.Critical() | t.Shield():
            return f"[{type(grant).__name__}] {grant.amount:+}"
        case t.Gains():
            return f'"{describe(grant.ability)}"'
        case t.Loses():
            return f"loses {_SKILLS[grant.skill]}"
        case _:
            return _TRAITS[type(grant)]


def _effects(effects: tuple[t.Effect, ...]) -> str:
    return ", then ".join(map(_effect, effects)) or "do nothing"


def _effect(effect: t.Effect) -> str:
    match effect:
        case t.Give():
            return _give(effect)
        case t.Put():
            return _put(effect)
        case t.Retire() | t.Stand() | t.Rest() | t.Reveal() | t.Lock() | t.Delete():
            return f"{type(effect).__name__.lower()} {_selector(effect.target)}"
        case t.Ride() | t.Call():
            return f"{type(effect).__name__.lower()} {_selector(effect.target)}{' at rest' * effect.rested}"
        case t.Legion():
            return f"make {_selector(effect.target)} the mate"
        case t.TurnFaceUp():
            return f"turn {_selector(effect.target)} face up"
        case t.CounterBlast():
            return f"[Counter-Blast {effect.count}]"
        case t.SoulBlast():
            return f"[Soul-Blast {effect.count}]"
        case t.SoulCharge():
            return f"[Soul-Charge {effect.count}]"
        case t.Draw():
            return f"draw {effect.count}"
        case t.Shuffle():
            return "shuffle"
        case t.LoseGame():
            return f"the game is lost by {_PLAYERS[effect.who]}"
        case t.WinGame():
            return "you win the game"
        case t.ForEach():
            return f"{_effect(effect.effect)}, and for each such card {_effects(effect.effects)}"
        case t.May():
            return f"you may {_effects(effect.effects)}"
        case t.If():
            return f"if {_conditions(effect.conditions)}, {_effects(effect.effects)}"
        case t.EachPlayer():
            return f"for every player in turn: {_effects(effect.effects)}"
        case t.Later():
            moment = "battle" if effect.at == "battle-ends" else "turn"
            return f"as the {moment} ends {_effects(effect.effects)}"
        case _:
            assert_never(effect)


def _give(effect: t.Give) -> str:
    target = _selector(effect.target)
    if all(isinstance(grant, t.Figure) for grant in effect.grants):
        return f"give {target} {_and(map(_grant, effect.grants))} for the {effect.until}"
    return f"for the {effect.until}, {target} {_grants(effect.grants)}"


def _put(effect: t.Put) -> str:
    target = effect.target
    if effect.to == "drop" and isinstance(target, t.Choose) and target.among.zones == (HAND,):
        match = target.among.match
        which = _cards(t.Cards("you", (), match), target.count) if match else target.count
        return f"discard {'up to ' if target.up_to else ''}{which}"
    where = "on top of the deck" if effect.to == DECK else f"into the {_PILES.get(effect.to, effect.to)}"
    return (
        f"reveal {_selector(target)} and put it {where}"
        if effect.revealed
        else f"put {_selector(target)} {where}"
    )
