"""Effects, traits and conditions as the clauses of card text."""

from typing import Final

from engine.farmilliar.abilities import nouns
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.nouns import counted, listed

TURNS: Final = {"you": "your turn", "opponent": "your opponent's turn"}
_DURATIONS: Final = {"end-of-turn": "until end of turn", "your-next-turn": "until your next turn"}


def effect_in_words(effect: t.Plain) -> str:
    return Writer().clause(effect)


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
            return f"it is {TURNS[condition.player]}"


def predicate(traits: tuple[t.Trait, ...], has: str) -> str:
    def those(*kinds: type) -> str:
        return listed([trait_in_words(trait) for trait in traits if isinstance(trait, kinds)])

    parts = (
        ("gets ", those(t.Strength, t.Endurance)),
        (f"{has} ", those(t.Keyword)),
        ("", those(t.CannotAttack)),
    )
    return listed([verb + words for verb, words in parts if words])


def _is_a_price(effect: t.Effect) -> bool:
    return isinstance(effect, t.Spend) or (isinstance(effect, t.Discard) and effect.player == "you")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


class Writer:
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
                sentences.append(capital(self._effect(effect)))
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
                return f"{who} {predicate(effect.traits, 'gains')} {_DURATIONS[effect.until]}"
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
