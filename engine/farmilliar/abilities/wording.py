"""Ability trees as card text."""

from typing import Final, assert_never

from engine.farmilliar.abilities import nouns
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.nouns import counted, listed

ANY_NUMBER: Final = 99

_REMINDERS: Final = {
    "fierce": "When it wins a fight, the loser takes 2 damage instead of 1.",
    "guard": "Your opponent can attack only Farmilliars with Guard.",
    "stubborn": "It takes no damage in a tied fight.",
    "ward": "Your opponent can't choose it for an effect or curse it.",
}
_DOINGS: Final = {
    "attacks": "attacks",
    "wins": "wins a fight",
    "loses": "loses a fight",
    "raids": "destroys a Life Token",
    "dies": "dies",
    "summoned": "is summoned",
}
_OCCASIONS: Final = {
    ("turn-begins", "you"): "At the start of your turn",
    ("turn-begins", "opponent"): "At the start of your opponent's turn",
    ("turn-ends", "you"): "At the end of your turn",
    ("turn-ends", "opponent"): "At the end of your opponent's turn",
    ("casts", "you"): "Whenever you cast a Spell",
    ("casts", "opponent"): "Whenever your opponent casts a Spell",
}
_TURNS: Final = {"you": "your turn", "opponent": "your opponent's turn"}
_DURATIONS: Final = {"end-of-turn": "until end of turn", "your-next-turn": "until your next turn"}


def describe(ability: t.Ability) -> str:
    writer = _Writer()
    match ability:
        case t.Constant():
            return _constant(ability, writer)
        case t.Triggered():
            return f"{_occasion(ability.when, writer)}, {writer.sentences(ability.effects, begun=True)}"
        case t.LastChance():
            opening = f"Last chance: If {writer.subject(ability.who)} runs out of endurance"
            return f"{opening}, {writer.sentences(ability.effects, begun=True)}"
        case t.Activated():
            cost = f" ({writer.clause(ability.cost)})" if ability.cost else ""
            only = f" Activate only if {condition_in_words(ability.condition)}." if ability.condition else ""
            return f"Activate{cost}: {writer.sentences(ability.effects)}{only}"
        case t.Instant():
            only = (
                f"Cast this Spell only if {condition_in_words(ability.condition)}. "
                if ability.condition
                else ""
            )
            cost = f"To cast this Spell, {writer.clause(ability.cost)}. " if ability.cost else ""
            return only + cost + writer.sentences(ability.effects)
        case t.Limit():
            return _limit(ability.copies)
        case _:
            assert_never(ability)


def effect_in_words(effect: t.Plain) -> str:
    return _Writer().clause(effect)


def trait_in_words(trait: t.Trait) -> str:
    match trait:
        case t.Strength():
            return f"{trait.amount:+} strength{nouns.for_each(trait.per)}"
        case t.Endurance():
            return f"{trait.amount:+} endurance"
        case t.Keyword():
            return trait.name.capitalize()
    return "can't attack"


def condition_in_words(condition: t.Condition) -> str:
    match condition:
        case t.AtLeast():
            return nouns.there_are(condition.of, condition.count)
        case t.NoneOf():
            return nouns.there_are(condition.of, 0)
        case t.Behind():
            return "you have fewer Life Tokens than your opponent"
        case t.TurnOf():
            return f"it is {_TURNS[condition.player]}"


def _limit(copies: int) -> str:
    if not copies:
        return "This card can't be in a deck."
    how_many = {1: "only one copy", ANY_NUMBER: "any number of copies"}.get(copies)
    how_many = how_many or f"up to {counted(copies, 'copy', 'copies')}"
    return f"You may have {how_many} of this card in your deck."


def _constant(ability: t.Constant, writer: "_Writer") -> str:
    match ability:
        case t.Constant(t.This(), (t.Keyword(name=name),), None):
            return f"{name.capitalize()} ({_REMINDERS[name]})"
    statement = f"{writer.subject(ability.target)} {_predicate(ability.traits, 'has')}."
    match ability.condition:
        case None:
            return _capital(statement)
        case t.TurnOf(player=player):
            return f"During {_TURNS[player]}, {statement}"
    return f"While {condition_in_words(ability.condition)}, {statement}"


def _predicate(traits: tuple[t.Trait, ...], has: str) -> str:
    def those(*kinds: type) -> str:
        return listed([trait_in_words(trait) for trait in traits if isinstance(trait, kinds)])

    parts = (
        ("gets ", those(t.Strength, t.Endurance)),
        (f"{has} ", those(t.Keyword)),
        ("", those(t.CannotAttack)),
    )
    return listed([verb + words for verb, words in parts if words])


def _occasion(when: t.Happens | t.Comes, writer: "_Writer") -> str:
    if isinstance(when, t.Comes):
        return _OCCASIONS[when.event, when.player]
    if isinstance(when.who, t.Each):
        writer.last = t.It()
        return f"Whenever {nouns.some(when.who, 1)} {_DOINGS[when.event]}"
    who = writer.subject(when.who)
    if when.event == "summoned":
        return f"When you summon {who}"
    return f"{'When' if when.event == 'dies' else 'Whenever'} {who} {_DOINGS[when.event]}"


def _is_a_price(effect: t.Effect) -> bool:
    return isinstance(effect, t.Spend) or (isinstance(effect, t.Discard) and effect.player == "you")


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


class _Writer:
    """Remembers the Farmilliar last spoken of, which is then "it"."""

    __slots__ = ("last",)

    def __init__(self) -> None:
        self.last: t.Selector | None = None

    def sentences(self, effects: tuple[t.Effect, ...], *, begun: bool = False) -> str:
        sentences: list[str] = []
        for index, effect in enumerate(effects):
            if index and isinstance(effects[index - 1], t.Plain) and _is_a_price(effect):
                sentences[-1] += f", then {self._effect(effect)}"
            else:
                sentences.append(_capital(self._effect(effect)))
        text = ". ".join(sentences) + "."
        return text[:1].lower() + text[1:] if begun else text

    def subject(self, selector: t.Selector) -> str:
        if isinstance(selector, t.Choose) and selector.among.whose != "you":
            return f"{self.object(selector)} of your choice"
        return self.object(selector)

    def object(self, selector: t.Selector) -> str:
        last, self.last = self.last, selector
        match selector:
            case t.Each():
                return nouns.each(selector)
            case t.Choose():
                self.last = t.It() if selector.count == 1 else None
                return nouns.some(selector.among, selector.count)
            case _ if selector == last:
                return "it"
            case t.This():
                return "this Farmilliar"
            case t.Bearer():
                return "the bearer"
            case t.Foe():
                return "its foe" if last else "the foe"
        return "that Farmilliar"

    def _effect(self, effect: t.Effect) -> str:
        match effect:
            case t.If():
                return f"if {condition_in_words(effect.condition)}, {self._branch(effect.effects)}"
            case t.Flip():
                return self._outcomes("flip a coin", [("heads", effect.heads), ("tails", effect.tails)])
            case t.Roll():
                return self._outcomes("roll a die", [(_pips(each), each.effects) for each in effect.results])
        return self.clause(effect)

    def _outcomes(self, chance: str, outcomes: list[tuple[str, t.Branch]]) -> str:
        parts = [chance]
        for outcome, effects in outcomes:
            if effects:
                parts.append(f"On {outcome}, {self._branch(effects)}")
                self.last = None
        return ". ".join(parts)

    def _branch(self, effects: t.Branch) -> str:
        return ", then ".join(map(self.clause, effects)) or "nothing happens"

    def clause(self, effect: t.Plain) -> str:
        return self._targeted(effect) if isinstance(effect, t.Targeted) else _untargeted(effect)

    def _targeted(self, effect: t.Targeted) -> str:
        target = effect.target
        several = isinstance(target, t.Choose) and target.count > 1
        each_of = "each of " if several else ""
        match effect:
            case t.Damage():
                whom = each_of + self.object(target)
                return f"deal {effect.amount} damage to {whom}{nouns.for_each(effect.per)}"
            case t.Heal():
                return f"heal {effect.amount or 'all'} damage from {each_of}{self.object(target)}"
            case t.Give():
                who = each_of + self.subject(target)
                return f"{who} {_predicate(effect.traits, 'gains')} {_DURATIONS[effect.until]}"
            case t.Destroy():
                return f"destroy {self.object(target)}"
            case t.Sacrifice():
                return f"sacrifice {self.object(target)}"
            case t.SendHome():
                return f"return {each_of}{self.object(target)} to its owner's hand"
            case t.AttackAgain():
                return f"{self.subject(target)} may attack again this turn"
            case t.Strip():
                bearers = self.object(target).removeprefix("each of ")
                return f"destroy all {effect.kind.capitalize()}s on {bearers}"


def _pips(result: t.Result) -> str:
    joint = "or" if result.high == result.low + 1 else "to"
    return f"a {result.low}" if result.low == result.high else f"{result.low} {joint} {result.high}"


def _untargeted(
    effect: t.Draw | t.Discard | t.Recover | t.Search | t.MoreSummons | t.BreakToken | t.Spend,
) -> str:
    match effect:
        case t.Draw():
            return f"draw {nouns.cards(effect.count)}"
        case t.Discard():
            verb = "discard" if effect.player == "you" else "your opponent discards"
            return f"{verb} {nouns.cards(effect.count)}"
        case t.Recover(cards=t.Graveyard(kind=kind, name=name)):
            return f"return {nouns.cards(effect.count, kind, name)} from your graveyard to your hand"
        case t.Search():
            sought = nouns.cards(1, effect.kind, effect.name)
            return f"search your deck for {sought}, show it and put it into your hand"
        case t.MoreSummons():
            return f"you may summon {counted(effect.count, 'more Farmilliar', one='one')} this turn"
        case t.BreakToken():
            return "destroy one of your opponent's Life Tokens without getting its bonus"
    return "destroy this card"
