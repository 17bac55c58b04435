"""Effects on cards: choosing the cards, and then doing the thing."""

from engine.buddyfight import moves, offers, plays
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.choosing import Choosing, Task
from engine.buddyfight.abilities.costs import Cost
from engine.buddyfight.abilities.figures import Bonus
from engine.buddyfight.abilities.listeners import avert, befall
from engine.buddyfight.abilities.putting import Following, bind, put
from engine.buddyfight.abilities.queries import fixed, select
from engine.buddyfight.abilities.reach import is_immune, is_in_reach, open_areas, parts_of
from engine.buddyfight.addresses import key_for
from engine.buddyfight.cards import Card
from engine.buddyfight.leaving import destroy
from engine.buddyfight.pending import Modifier, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.steps import DONE, Fork, Runner
from engine.core.messages import Action
from engine.core.state import Step

_Play = t.Call | t.Cast | t.Equip


def begin(table: Table, effect: t.CardEffect, rest: Cost, is_cost: bool, runner: Runner) -> None:
    """`rest` is what follows it among the effects, or in the cost."""

    def allows(table: Table, card: Card) -> bool:
        context = table.frame
        if isinstance(effect, _Play):
            is_known = key_for(table, context.seat, card) is not None
            return is_known and bool(offers.ways_by_effect(table, effect, card, context))
        pays_for_itself = (
            card is context.this.card and context.playing is not None and table.is_on_field(card)
        )
        is_useless = is_cost and (pays_for_itself or is_immune(table, effect, card, context))
        return is_in_reach(table, effect, card, context) and not is_useless

    if isinstance(effect.target, t.Pronoun):  # there is nothing to choose
        meant = select(table, effect.target, table.frame)
        table.note(picked=tuple([card for card in meant if allows(table, card)]))
        _Doing(effect, is_cost, runner).run(table)
        return
    about = rest if isinstance(effect, t.Pick) else effect
    task = Task("choose", about, allows, effect, rest) if is_cost else Task("choose", about, allows)
    table.then(Choosing(task, parts_of(effect.target)), _Doing(effect, is_cost, runner))


class _Doing(Step[Table]):
    __slots__ = ("effect", "is_cost", "runner")

    def __init__(self, effect: t.CardEffect, is_cost: bool, runner: Runner) -> None:
        self.effect = effect
        self.is_cost = is_cost
        self.runner = runner

    def run(self, table: Table) -> None:
        effect, context = self.effect, table.frame
        cards = list(context.picked)
        if isinstance(effect, t.Put):
            put(table, effect, self.is_cost)
        elif isinstance(effect, _Play):
            each = [plays.ByEffect(effect, ref, self.runner) for ref in table.refs(cards)]
            table.then(*each, Following(table, effect.target, cards, False, binds=True))
        elif isinstance(effect, t.Destroy):
            refs = table.refs(cards, follows=True)
            bind(table, effect.target, refs, self.is_cost)
            table.note(this=next((ref for ref in refs if ref.card is context.this.card), context.this))
            destroy(table, cards, (context.this,), if_destroyed=(DONE,))
        else:
            bind(table, effect.target, table.refs(cards), self.is_cost)
            affected = [card for card in cards if not is_immune(table, effect, card, context)]
            table.note_done(bool(affected))
            _in_place(table, effect, affected)


def _in_place(table: Table, effect: t.CardEffect, cards: list[Card]) -> None:
    match effect:
        case t.Give():
            _give(table, effect, cards)
        case t.Rest():
            table.rested.update(cards)
            _log(table, "rest", cards)
            befall(table, "rests", cards)
        case t.Stand():
            table.rested.difference_update(cards)
            _log(table, "stand-by-effect", cards)
        case t.Reveal() | t.Look():
            _show(table, cards, to_all=isinstance(effect, t.Reveal))
        case t.Shift():
            table.then(*[_Shifting(effect, card) for card in cards])
        case t.Redirect():
            _redirect(table, cards)
        case t.Remain():
            _spare(table, cards, "undestroyed" if effect.undestroyed else "remains")
        case t.Divert():
            _spare(table, cards, effect.to)
        case t.Pick():
            table.note(that=table.refs(cards))
            _log(table, "pick", [card for card in cards if table.is_on_field(card)])


def _log(table: Table, kind: str, cards: list[Card]) -> None:
    for card in cards:
        table.log(kind, card.owner, card.key, at=table.place[card.index])


def can_last(table: Table, until: t.Duration | None, source: Ref) -> bool:
    if until == "while-here":
        return table.is_current(source) and table.is_on_field(source.card)
    return until != "battle" or table.battle is not None


def _give(table: Table, effect: t.Give, cards: list[Card]) -> None:
    context, until = table.frame, effect.until
    if not can_last(table, until, context.this):
        return
    grants = [fixed(table, grant, context) for grant in effect.grants]
    for card in cards:
        given = (*table.modifiers.get(card, ()), *[Modifier(grant, until, context.this) for grant in grants])
        table.modifiers[card] = given
        table.stop_if_runaway(given)
        for grant in grants:
            if isinstance(grant, Bonus) and isinstance(grant.amount, int):
                figure = type(grant).__name__.lower()
                table.log("give", card.owner, card.key, to=until, other=figure, amount=grant.amount)
            elif isinstance(grant, t.Keyword | t.Loses):
                kind = "gain-keyword" if isinstance(grant, t.Keyword) else "lose-keyword"
                table.log(kind, card.owner, card.key, to=until, other=grant.name)
            else:
                table.log("affect", card.owner, card.key, to=until, other=context.this.card.key)


def _show(table: Table, cards: list[Card], *, to_all: bool) -> None:
    seat = table.frame.seat
    table.note(shown=table.refs(cards), shown_to_all=to_all)
    table.seen.update(cards)
    for card in cards:
        if to_all:
            table.face_down.pop(card, None)
            table.log("reveal", card.owner, card.key, at=table.place[card.index])
        else:
            if card in table.face_down and card.owner == seat:
                table.face_down[card] = True
            table.log("look", seat, card.key, at=table.place[card.index], secret=True)


def _redirect(table: Table, cards: list[Card]) -> None:
    battle = table.battle
    if battle is None or battle.is_nullified or not cards:
        table.note_done(False)
        return
    card = cards[0]
    battle.redirect(card, table.place[card.index])
    _log(table, "redirect", [card])


def _spare(table: Table, cards: list[Card], fate: str) -> None:
    spared = avert(table, cards, fate)
    table.note_done(bool(spared))
    if fate in ("remains", "undestroyed"):
        _log(table, "remain", spared)


class _Shifting(Step[Table]):
    __slots__ = ("card", "effect")

    def __init__(self, effect: t.Shift, card: Card) -> None:
        self.effect = effect
        self.card = card

    def run(self, table: Table) -> None:
        card, context = self.card, table.frame
        owner = None if card.owner == context.seat else card.owner
        ways = {
            Action(context.seat, "place", card.key, to=area, owner=owner): (_Shift(card, area),)
            for area in open_areas(table, card, self.effect)
        }
        Fork({**ways}).put_unless_forced(table, "area", context.this.card.key, self.effect)


class _Shift(Step[Table]):
    __slots__ = ("area", "card")

    def __init__(self, card: Card, area: str) -> None:
        self.card = card
        self.area = area

    def run(self, table: Table) -> None:
        card, battle = self.card, table.battle
        table.log("shift", card.owner, card.key, at=table.place[card.index], to=self.area)
        moves.move(table, card, self.area)
        if battle and card is battle.monster:
            battle.aimed_at = self.area
