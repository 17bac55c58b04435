"""Effects, traits and conditions as the clauses of card text."""

from typing import Final

from engine.farmilliar.abilities import nouns
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.nouns import counted, listed

TURNS: Final = {"you": "your turn", "opponent": "your opponent's turn", "each": "each player's turn"}
_DURATIONS: Final = {
    "end-of-turn": "until end of turn",
    "your-next-turn": "until your next turn",
    "leaves-play": "permanently",
}
_THAT: Final = "that Farmilliar"
_LAST_CHOSEN: Final = "the Farmilliar last chosen"
_STATES: Final = {
    "damaged": "is damaged",
    "attacking": "is attacking a Farmilliar",
    "defending": "is being attacked",
    "charm": "bears a Charm",
    "curse": "is cursed",
    "item": "bears an Item",
}


def effect_in_words(effect: t.Plain) -> str:
    return Writer().clause(effect)


def trait_in_words(trait: t.Trait) -> str:
    match trait:
        case t.Strength():
            return f"{trait.amount:+} strength{nouns.for_each(trait.per)}"
        case t.Endurance():
            return f"{trait.amount:+} endurance{nouns.for_each(trait.per)}"
        case t.Keyword():
            return trait.name.capitalize()
        case t.CannotAttack():
            return "can't attack"
        case t.CannotRaid():
            return "can't attack directly"
        case t.AttacksTwice():
            return "can attack twice each turn"


def condition_in_words(condition: t.Condition) -> str:
    return Writer().condition(condition)


def predicate(traits: tuple[t.Trait, ...], has: str) -> str:
    """Neighbours share a verb, unless a "for each" would then seem to count for both."""
    runs: list[tuple[str, list[str]]] = []
    for trait in traits:
        verb = "gets " if isinstance(trait, t.Boost) else f"{has} " if isinstance(trait, t.Keyword) else ""
        is_counted = isinstance(trait, t.Boost) and trait.per is not None
        if is_counted or not runs or runs[-1][0] != verb:
            runs.append((verb, []))
        runs[-1][1].append(trait_in_words(trait))
    return listed([verb + listed(words) for verb, words in runs])


def _is_a_command(effect: t.Plain) -> bool:
    match effect:
        case t.Discard() | t.DiscardHand():
            return effect.player == "you"
        case t.Draw():
            return not effect.by_opponent
    return not isinstance(effect, t.Give | t.AttackAgain | t.MoreSummons)


def _is_a_price(effect: t.Effect) -> bool:
    return isinstance(effect, t.Spend) or (isinstance(effect, t.Discard) and effect.player == "you")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


class Writer:
    """Remembers the Farmilliar last spoken of, which is then "it"."""

    __slots__ = ("fighter", "has_a_foe", "has_chosen", "last", "others", "that")

    def __init__(self) -> None:
        self.last: t.Selector | None = None
        self.fighter: t.Selector | None = None
        self.has_a_foe = False
        self.that = _THAT  # the words for `It`
        self.has_chosen = False
        self.others = 0  # how often a single Farmilliar has been brought up, other than this or its bearer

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
        if isinstance(selector, t.Choose) and selector.among.whose != "you" and not selector.manner:
            return f"{self.object(selector)} of your choice"
        return self.object(selector)

    def object(self, selector: t.Selector) -> str:
        last, self.last = self.last, selector
        match selector:
            case t.Each():
                return nouns.each(selector)
            case t.Choose():
                self.last, self.that = t.It() if selector.count == 1 else None, _THAT
                self.has_chosen = True
                self.others += 1
                return nouns.chosen(selector)
            case _ if selector == last:
                return "it"
            case t.This():
                return "this Farmilliar"
            case t.Bearer():
                return "the bearer"
            case t.Foe():
                self.others += 1
                return "its foe" if last and last == self.fighter else "the foe"
        return _LAST_CHOSEN if self.has_chosen and self.others > 1 else self.that

    def condition(self, condition: t.Condition) -> str:
        match condition:
            case t.AtLeast():
                return nouns.there_are(condition.of, condition.count, "more" if condition.count > 1 else "")
            case t.AtMost():
                return nouns.there_are(condition.of, condition.count, "fewer")
            case t.NoneOf():
                return nouns.there_are(condition.of, 0)
            case t.Behind():
                return "you have fewer Life Tokens than your opponent"
            case t.Outnumbered():
                return "you control fewer Farmilliars than your opponent"
            case t.TurnOf():
                return f"it is {TURNS[condition.player]}"
            case t.Is():
                return f"{self.object(condition.who)} {_STATES[condition.state]}"

    def _effect(self, effect: t.Effect) -> str:
        match effect:
            case t.If():
                words = f"if {self.condition(effect.condition)}, {self._branch(effect.effects)}"
                return f"{words}. Otherwise, {self._branch(effect.otherwise)}" if effect.otherwise else words
            case t.May(cost=None):
                opening = "you may" if _is_a_command(effect.effects[0]) else "if you wish,"
                return f"{opening} {self._branch(effect.effects)}"
            case t.May(cost=cost) if cost:
                price, self.last = self.clause(cost), None
                return f"you may {price}. If you do, {self._branch(effect.effects)}"
            case t.Flip():
                return self._outcomes("flip a coin", [("heads", effect.heads), ("tails", effect.tails)])
            case t.Roll():
                return self._outcomes("roll a die", [(_pips(each), each.effects) for each in effect.results])
        assert isinstance(effect, t.Plain)
        return self.clause(effect)

    def _outcomes(self, chance: str, outcomes: list[tuple[str, t.Branch]]) -> str:
        return ". ".join(
            [chance, *(f"On {on}, {self._branch(effects)}" for on, effects in outcomes if effects)]
        )

    def _branch(self, effects: t.Branch) -> str:
        that, has_chosen = self.that, self.has_chosen
        words = ", then ".join(map(self.clause, effects))
        self.last, self.that, self.has_chosen = None, that, has_chosen
        return words

    def clause(self, effect: t.Plain) -> str:
        if isinstance(effect, t.Targeted):
            return self._targeted(effect)
        if isinstance(effect, t.OnCards):  # "it" could now be one of them
            self.last = None
        return _untargeted(effect)

    def _targeted(self, effect: t.Targeted) -> str:
        target = effect.target
        if self.has_a_foe and isinstance(effect, t.Harmful) and target == self.last:
            self.last = None  # "destroy it" would be taken to mean the foe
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
            case t.Pick():
                return f"choose {self.object(target)}"


def _pips(result: t.Result) -> str:
    joint = "or" if result.high == result.low + 1 else "to"
    return f"a {result.low}" if result.low == result.high else f"{result.low} {joint} {result.high}"


def _untargeted(effect: t.Untargeted) -> str:
    match effect:
        case t.Draw():
            verb = "your opponent draws" if effect.by_opponent else "draw"
            return f"{verb} {nouns.cards(effect.count)}{nouns.for_each(effect.per)}"
        case t.Discard():
            verb = "discard" if effect.player == "you" else "your opponent discards"
            return f"{verb} {nouns.cards(effect.count)}{' at random' if effect.at_random else ''}"
        case t.DiscardHand():
            return "discard your hand" if effect.player == "you" else "your opponent discards their hand"
        case t.Recover(cards=cards):
            wanted = nouns.cards(effect.count, cards.kind, cards.name)
            return f"return {wanted} from your graveyard to your hand"
        case t.Revive():
            return f"summon {nouns.cards(1, 'farmilliar', effect.name)} from your graveyard"
        case t.Retrieve():
            return "return this card from your graveyard to your hand"
        case t.StripOne():
            return f"destroy {nouns.cards(1, effect.kind)} on {nouns.some(effect.on, 1)}"
        case t.Search():
            sought = nouns.cards(1, effect.kind, effect.name)
            return f"search your deck for {sought}, show it and put it into your hand"
        case t.MoreSummons():
            return f"you may summon {counted(effect.count, 'more Farmilliar', one='one')} this turn"
        case t.BreakToken():
            return "destroy one of your opponent's Life Tokens without getting its bonus"
        case t.RegainToken():
            return "get back one of your lost Life Tokens"
        case t.Spend():
            return "destroy this card"
