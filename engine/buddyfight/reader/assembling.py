"""From the sentences of one line to its abilities: continuous, automatic, an Act or what a spell does."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.reader.homes import at_home
from engine.buddyfight.reader.joining import joined_up
from engine.buddyfight.reader.moments import as_requirements, as_triggers, awaits
from engine.buddyfight.reader.scoping import Effects, as_payments, effects_of, is_a_price, next_case
from engine.buddyfight.reader.syntax import (
    Declares,
    Does,
    Draft,
    Holds,
    Irreducible,
    LessLife,
    Mention,
    Menu,
    Once,
    Passage,
    Permits,
    Premise,
    Remark,
    SelfNamed,
    Sentence,
    ThisIn,
    Upon,
    has,
)
from engine.core.reading.grammar import Unfit
from engine.core.trees import nodes_in, rewritten

_Facts = tuple[t.Condition, ...]


class _Use(NamedTuple):
    conditions: _Facts
    cost: tuple[t.Payment, ...]
    effects: Effects


def abilities_of(passage: Passage) -> tuple[Draft, ...]:
    signs, sentences, remarks = _opened(passage)
    declared = tuple(
        draft for remark in remarks if isinstance(remark, Declares) for draft in remark.abilities
    )
    remarks = [remark for remark in remarks if not isinstance(remark, Declares)]
    drafts = _drafts(signs, joined_up(sentences))
    for remark in remarks:
        drafts = _qualified(drafts, remark)
    return *declared, *map(at_home, drafts)


def cost_of(play: Literal["call", "cast", "equip"], price: Sequence[Sentence]) -> tuple[Draft, ...]:
    conditions, first = _lead(price[0])
    cost = t.Cost(play, payments_of((first, *price[1:])))
    return (t.OnlyIf(as_requirements(conditions)), cost) if conditions else (cost,)


def payments_of(price: Sequence[Sentence]) -> tuple[t.Payment, ...]:
    return as_payments(tuple(effect for part in joined_up(price) for effect in effects_of([part])))


def _opened(passage: Passage) -> tuple[frozenset[str], list[Sentence], list[Remark]]:
    """With its bullet points in the place of the sentence that announces them."""
    sentences = [each for each in passage.sentences if isinstance(each, tuple)]
    remarks = [each for each in passage.sentences if not isinstance(each, tuple)]
    menus = [node for node in nodes_in(tuple(sentences)) if isinstance(node, Menu)]
    if not (menus or passage.modes):
        return passage.signs, sentences, remarks
    modes = [_opened(mode) for mode in passage.modes]
    if len(menus) != 1 or len(modes) < 2 or menus[0].count not in (None, len(modes)):
        raise Unfit("The bullet points are not the ones announced.")
    if len({signs | passage.signs for signs, _, _ in modes}) > 1:
        raise Unfit("Either all of the bullet points must be Counters, or none.")
    if not all(own and all(isinstance(each, Declares) for each in said) for _, own, said in modes):
        raise Unfit("A bullet point must be an effect and no more.")
    uses = (_use(joined_up(own)) for _, own, _ in modes)
    choice = Does((t.Either(tuple(t.Mode(use.effects, use.conditions, use.cost) for use in uses)),))
    filled: list[Sentence] = [
        tuple(choice if isinstance(step, Menu) else step for step in each) for each in sentences
    ]
    return passage.signs | modes[0][0], filled, remarks + [each for _, _, said in modes for each in said]


def _drafts(signs: frozenset[str], sentences: list[Sentence]) -> tuple[Draft, ...]:
    is_counter = "counter" in signs
    if not sentences:
        if "act" in signs:
            raise Unfit("This Act does nothing.")
        return (t.Spell((), counter=True),) if is_counter else ()  # its effect is on another line
    if "act" in signs:
        use = _use(sentences)
        return (t.Act(use.effects, use.cost, counter=is_counter, conditions=use.conditions),)
    if not signs and awaits(_lead(sentences[0])[0]):
        return _automatic(sentences)
    if not signs and all(map(_is_continuous, sentences)):
        return tuple(ability for sentence in sentences for ability in _continuous(sentence))
    if has(tuple(sentences), ThisIn):
        raise Unfit("It does not say when this is used. Is an [Act] missing?")
    return (t.Spell(effects_of(sentences), counter=is_counter),)


def _lead(sentence: Sentence) -> tuple[_Facts, Sentence]:
    """The conditions with which a sentence begins, as far as a second event, and the rest of it."""
    conditions: _Facts = ()
    while isinstance(premise := sentence[0], Premise) and not (
        awaits(conditions) and awaits(premise.conditions)
    ):
        if not awaits(premise.conditions) and next_case(sentence) is not None and not has(sentence, Permits):
            break  # the first of several cases
        conditions, sentence = conditions + premise.conditions, sentence[1:]
    return conditions, sentence


def _behind_the_lead(sentences: list[Sentence]) -> tuple[_Facts, list[Sentence]]:
    conditions, first = _lead(sentences[0])
    is_bought = len(sentences) > 1 and sentences[1][0] == Upon("done") and is_a_price(first)
    is_gate = bool(conditions) and not awaits(conditions[-1:]) and not is_bought
    if is_gate and any(isinstance(each[0], Premise) and not has(each[0], Mention) for each in sentences[1:]):
        raise Unfit("It is unclear whether a sentence depends on the condition of the one before.")
    return conditions, [first, *sentences[1:]]


def _use(sentences: list[Sentence]) -> _Use:
    """Of what is used by choice anyway, so that its first "may" says nothing more."""
    conditions, (first, *rest) = _behind_the_lead(sentences)
    if rest and rest[0][0] == Upon("done") and is_a_price(first):
        first = (Permits(), *first)
    effects = effects_of([first, *rest])
    match effects:
        case (t.May(otherwise=(), by_opponent=False) as offer,):
            return _Use(as_requirements(conditions), offer.cost, offer.effects)
    cost = tuple(takewhile(lambda effect: isinstance(effect, t.PayGauge | t.PayLife), effects))
    return _Use(as_requirements(conditions), as_payments(cost), effects[len(cost) :])


def _automatic(sentences: list[Sentence]) -> tuple[t.Auto, ...]:
    lead, sentences = _behind_the_lead(sentences)
    triggers, conditions = as_triggers(lead)
    effects, cost = effects_of(sentences), as_payments(())
    match effects:
        case (t.May(cost=(_, *_), otherwise=(), by_opponent=False) as offer,):
            effects, cost = offer.effects, offer.cost
    if has(effects, t.Remain) and not has(effects, t.Lasting):  # older texts say "is" for "would be"
        triggers = tuple(
            structs.replace(each, event="would-be-destroyed") if each.event == "destroyed" else each
            for each in triggers
        )
    return tuple(t.Auto(trigger, effects, cost, conditions) for trigger in triggers)


def _is_continuous(sentence: Sentence) -> bool:
    return all(
        isinstance(step, Holds | t.Rule) or (isinstance(step, Premise) and not awaits(step.conditions))
        for step in sentence
    )


def _continuous(sentence: Sentence) -> list[t.Cont | t.Rule]:
    end = next_case(sentence) or len(sentence)
    conditions = tuple(
        each for step in sentence[:end] if isinstance(step, Premise) for each in step.conditions
    )
    abilities: list[t.Cont | t.Rule] = []
    for step in sentence[:end]:
        if isinstance(step, t.Rule):
            abilities.append(structs.replace(step, conditions=conditions))
        elif isinstance(step, Holds):
            if not isinstance(step.target, t.Pronoun | t.Cards):
                raise Unfit("It does not say how long this lasts.")
            abilities.append(t.Cont(step.target, step.grants, conditions))
    return abilities + (_continuous(sentence[end:]) if sentence[end:] else [])


def _qualified(drafts: tuple[Draft, ...], remark: Remark) -> tuple[Draft, ...]:
    match remark, drafts:
        case Once(name), (t.Act() | t.Auto() as ability,):
            if isinstance(ability, t.Auto) and not ability.cost and _begins_by_asking(ability.effects):
                raise Unfit("Declining this would wrongly use up its one time.")
            return (structs.replace(ability, once_per_turn=name is None, once_as=name),)
        case Once(str(name)), (t.Spell(),):
            return SelfNamed(name, t.OncePerTurn()), *drafts
        case Irreducible(), _ if has(drafts, t.DealDamage):
            marks = (t.Spell((), unstoppable=True),) if remark == Irreducible(is_unstoppable=True) else ()
            return *rewritten(drafts, _irreducible), *marks
        case LessLife(less), (t.Spell(effects=(t.GainLife(int(amount)) as gain,)) as spell,):
            lessened = structs.replace(gain, amount=t.Sum((amount, t.Times(less, -1))))
            return (structs.replace(spell, effects=(lessened,)),)
    raise Unfit("It is unclear what this sentence is about.")


def _begins_by_asking(effects: Effects) -> bool:
    return isinstance(effects[0].attempt if isinstance(effects[0], t.IfDone) else effects[0], t.May)


def _irreducible(node: object) -> object:
    return structs.replace(node, irreducible=True) if isinstance(node, t.DealDamage) else node
