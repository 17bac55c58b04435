"""Effects that hold other effects. Such an effect reaches to the end of its sentence, or of its brackets."""

from typing import assert_never

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.wording.conditions import all_of, trigger
from engine.buddyfight.abilities.wording.deeds import on_cards, on_players
from engine.buddyfight.abilities.wording.grants import continuous
from engine.buddyfight.abilities.wording.prose import UNTIL, full_stop, home_sign, listed, spaced, turn_limits
from engine.buddyfight.abilities.wording.selectors import amount
from engine.core.trees import nodes_in


def in_sentences(effects: tuple[t.Effect, ...]) -> str:
    """The effects of a whole ability, without the first capital or the last full stop."""
    words = ""
    for before, effect in zip((None, *effects), effects, strict=False):
        if before:
            words = f"{full_stop(words)} Then " if isinstance(before, t.Flow) else f"{words}, then "
        words += _effect(effect)
    return words or "do nothing"


def payment(part: t.Effect) -> str:
    """As a part of a cost, or of another effect."""
    return f"({_effect(part)})" if isinstance(part, t.Flow) else _effect(part)


def cost(parts: tuple[t.Payment, ...]) -> str:
    return listed(map(payment, parts)) if parts else "pay nothing"


def automatic(auto: t.Auto) -> str:
    provided = f"provided that {all_of(auto.conditions)}, " if auto.conditions else ""
    offer = f"you may {cost(auto.cost)}. If so: " if auto.cost else ""
    does = full_stop(f"When {trigger(auto.when)}, {provided}{offer}{in_sentences(auto.effects)}")
    return home_sign(auto.home) + does + turn_limits(auto.once_per_turn, auto.once_as)


def _within(effects: tuple[t.Effect, ...]) -> str:
    return " and then ".join(map(payment, effects)) or "do nothing"


def _branch(lead: str, effects: tuple[t.Effect, ...]) -> str:
    return f"; {lead}, {_within(effects)}" if effects else ""


def _effect(effect: t.Effect) -> str:
    if isinstance(effect, t.CardEffect):
        return on_cards(effect)
    if isinstance(effect, t.PlayerEffect):
        return on_players(effect)
    match effect:
        case t.If():
            return f"if {all_of(effect.conditions)}, {_within(effect.then)}" + _branch(
                "if not", effect.otherwise
            )
        case t.IfDone():
            outcomes = _branch("if that is done", effect.then) + _branch("failing that", effect.otherwise)
            return payment(effect.attempt) + (outcomes or ", done or not")
        case t.May():
            return _offer(effect) + _branch("otherwise", effect.otherwise)
        case t.Either():
            modes = (f"{number}) {mode_in_words(mode)}" for number, mode in enumerate(effect.modes, 1))
            return f"choose between {'; or '.join(modes)}"
        case t.Repeat():
            return f"as many times as {amount(effect.times)}, {_within(effect.effects)}"
        case t.RockPaperScissors():
            outcomes = _branch("if you win it", effect.win) + _branch("if you lose it", effect.lose)
            return f"play rock-paper-scissors until somebody wins{outcomes}"
        case t.AttackWith():
            return "it attacks if it can" + _branch("if that attack deals damage", effect.on_damage)
        case t.Lasting():
            span = spaced(
                UNTIL[effect.until] if effect.until else "from now on", "and just once" * effect.once
            )
            left = effect.ability
            if not isinstance(left, t.Auto):
                return f"{span}: ‘{continuous(left)}’"
            could_mislead = isinstance(left.when.who, t.Cards) and t.That() in nodes_in(left.effects)
            return f"{span}{' (‘it’ being the card last singled out)' * could_mislead}: ‘{automatic(left)}’"
        case _:
            assert_never(effect)


def _offer(may: t.May) -> str:
    if may.cost:
        who = "your opponent" if may.by_opponent else "you"
        return f"{who} may {cost(may.cost)}" + _branch("if so", may.effects)
    return f"if {'your opponent wishes' if may.by_opponent else 'you wish'}, {_within(may.effects)}"


def mode_in_words(mode: t.Mode) -> str:
    only_if = f"only if {all_of(mode.conditions)}, " if mode.conditions else ""
    return only_if + (f"{cost(mode.cost)}: " if mode.cost else "") + _within(mode.effects)
