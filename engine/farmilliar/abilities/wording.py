"""Ability trees as card text."""

from typing import Final, assert_never

from engine.farmilliar.abilities import nouns
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import WITH_A_FOE
from engine.farmilliar.abilities.clauses import TURNS, Writer, capital, condition_in_words, predicate
from engine.farmilliar.abilities.nouns import counted

REMINDERS: Final = {
    "fierce": "When it wins a fight, the loser takes 2 damage instead of 1.",
    "guard": "Your opponent can attack only Farmilliars with Guard.",
    "stubborn": "It takes no damage in a tied fight.",
    "ward": "Your opponent can't choose it for an effect or curse it.",
}
_DOINGS: Final = {
    "attacks": "attacks",
    "attacks-farmilliar": "attacks a Farmilliar",
    "attacks-player": "attacks a player directly",
    "attacked": "is attacked",
    "fights": "fights",
    "ties": "ties a fight",
    "kills": "kills a Farmilliar in a fight",
    "damaged": "takes damage",
    "wins": "wins a fight",
    "loses": "loses a fight",
    "raids": "destroys a Life Token",
    "dies": "dies",
    "summoned": "is summoned",
}
# After these events' words, "it" could be either of two Farmilliars.
_ROLES: Final = {"attacks-farmilliar": "the attacker", "kills": "the killer"}
_MOMENTS: Final = {"turn-begins": "start", "turn-ends": "end"}
_PLAYERS: Final = {"you": "you", "opponent": "your opponent", "each": "a player"}
_PLAYERS_DOINGS: Final = {
    "casts": ("cast", "a Spell"),
    "plays-charm": ("play", "a Charm"),
    "plays-curse": ("play", "a Curse"),
    "plays-item": ("play", "an Item"),
    "draws": ("draw", "a card"),
    "loses-token": ("lose", "a Life Token"),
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
    how_many = {1: "only one copy", t.ANY_NUMBER: "any number of copies"}.get(copies)
    how_many = how_many or f"up to {counted(copies, 'copy', 'copies')}"
    return f"You may have {how_many} of this card in your deck."


def _constant(ability: t.Constant, writer: Writer) -> str:
    match ability:
        case t.Constant(t.This(), (t.Keyword(name=name),), None):
            return f"{name.capitalize()} ({REMINDERS[name]})"
    match ability.condition:
        case None:
            opening = ""
        case t.TurnOf(player=player):
            opening = f"During {TURNS[player]}, "
        case condition:
            opening = f"While {writer.condition(condition)}, "
    return capital(f"{opening}{writer.subject(ability.target)} {predicate(ability.traits, 'has')}.")


def _occasion(when: t.Occasion, writer: Writer) -> str:
    if isinstance(when, t.Attached):
        return "When you play this card"
    if isinstance(when, t.Comes):
        return _coming(when)
    if isinstance(when.who, t.Each):
        who, writer.last = nouns.some(when.who, 1), t.It()
        writer.others += 1
    else:
        who = writer.subject(when.who)
        writer.fighter = when.who
    writer.has_a_foe = when.event in WITH_A_FOE
    if when.event in _ROLES:
        writer.last, writer.that = None, _ROLES[when.event]
        writer.others += 1
    if isinstance(when.who, t.Each):
        return f"Whenever {who} {_DOINGS[when.event]}"
    if when.event == "summoned":
        return f"When you summon {who}"
    return f"{'When' if when.event == 'dies' else 'Whenever'} {who} {_DOINGS[when.event]}"


def _coming(when: t.Comes) -> str:
    if when.event in _MOMENTS:
        return f"At the {_MOMENTS[when.event]} of {TURNS[when.player]}"
    verb, what = _PLAYERS_DOINGS[when.event]
    return f"Whenever {_PLAYERS[when.player]} {verb}{'' if when.player == 'you' else 's'} {what}"
