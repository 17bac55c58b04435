"""Ability trees as card text."""

from typing import Final, assert_never

from engine.farmilliar.abilities import nouns
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.clauses import TURNS, Writer, capital, condition_in_words, predicate
from engine.farmilliar.abilities.nouns import counted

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


def describe(ability: t.Ability) -> str:
    writer = Writer()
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


def _limit(copies: int) -> str:
    if not copies:
        return "This card can't be in a deck."
    how_many = {1: "only one copy", ANY_NUMBER: "any number of copies"}.get(copies)
    how_many = how_many or f"up to {counted(copies, 'copy', 'copies')}"
    return f"You may have {how_many} of this card in your deck."


def _constant(ability: t.Constant, writer: Writer) -> str:
    match ability:
        case t.Constant(t.This(), (t.Keyword(name=name),), None):
            return f"{name.capitalize()} ({_REMINDERS[name]})"
    statement = f"{writer.subject(ability.target)} {predicate(ability.traits, 'has')}."
    match ability.condition:
        case None:
            return capital(statement)
        case t.TurnOf(player=player):
            return f"During {TURNS[player]}, {statement}"
    return f"While {condition_in_words(ability.condition)}, {statement}"


def _occasion(when: t.Happens | t.Comes, writer: Writer) -> str:
    if isinstance(when, t.Comes):
        return _OCCASIONS[when.event, when.player]
    if isinstance(when.who, t.Each):
        writer.last = t.It()
        return f"Whenever {nouns.some(when.who, 1)} {_DOINGS[when.event]}"
    who = writer.subject(when.who)
    if when.event == "summoned":
        return f"When you summon {who}"
    return f"{'When' if when.event == 'dies' else 'Whenever'} {who} {_DOINGS[when.event]}"
