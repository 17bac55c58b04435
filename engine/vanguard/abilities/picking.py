"""Choosing the cards of an effect, or of every part of a cost, one card at a time."""

from collections import Counter

from mypy_extensions import mypyc_attr

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.choices import fit_for, is_pointless
from engine.vanguard.abilities.placing import Apply, apply, choice_of
from engine.vanguard.abilities.selection import recall, select
from engine.vanguard.abilities.sequels import Sequel
from engine.vanguard.abilities.wants import can_all_be_met, is_secret
from engine.vanguard.cards import Card
from engine.vanguard.plays import PASSES
from engine.vanguard.references import Want
from engine.vanguard.state import Table
from engine.vanguard.zones import DECK


@mypyc_attr(serializable=True)  # a step holds it, and `rewritten` may copy it
class Picking:
    """Nothing is affected until all is picked. An effect does as much as it can; a cost is whole (V27)."""

    __slots__ = ("effects", "paying", "sequel", "wants")

    def __init__(
        self, effects: tuple[t.CardEffect, ...], wants: list[Want], paying: bool, sequel: Sequel
    ) -> None:
        self.effects = effects
        self.wants = wants
        self.paying = paying
        self.sequel = sequel

    def go_on(self, table: Table, picks: tuple[tuple[Card, ...], ...] = ()) -> None:
        """`picks` has the cards of the wants that are settled."""
        if len(picks) < len(self.wants):
            want = self.wants[len(picks)]
            if want.choice is None:
                self.go_on(table, (*picks, want.cards))
            else:
                _Choosing(self, want, want.choice, picks, ()).run(table)
        elif len(picks) == len(self.effects) == 1:
            apply(table, self.effects[0], picks[0], self.paying, self.sequel)
        else:
            self._share_out(table, picks)

    def _share_out(self, table: Table, picks: tuple[tuple[Card, ...], ...]) -> None:
        groups: list[dict[Card, None]] = [{} for _ in self.effects]
        for want, cards in zip(self.wants, picks, strict=True):
            groups[want.part].update(dict.fromkeys(cards))
        tasks = [
            Apply(effect, None if type(effect.target) is t.It else tuple(cards), self.paying)
            for effect, cards in zip(self.effects, groups, strict=True)
        ]
        self.sequel.resume(table, *tasks)


class _Choosing(Question[Table]):
    __slots__ = ("choice", "effect", "picked", "picking", "picks", "want")

    def __init__(
        self,
        picking: Picking,
        want: Want,
        choice: t.Choose,
        picks: tuple[tuple[Card, ...], ...],
        picked: tuple[Card, ...],
    ) -> None:
        self.picking = picking
        self.want = want
        self.choice = choice
        self.picks = picks
        self.picked = picked
        self.effect = picking.effects[want.part]

    def run(self, table: Table) -> None:
        want, context = self.want, self.picking.sequel.context
        if not want.most:
            self._stop(table)
            return
        seat, candidates, owed = context.seat, self._candidates(table), want.least - len(self.picked)
        if self.choice.at_random and candidates:
            chance = table.players[candidates[0].owner].shuffler
            self._pick(table, candidates[chance.below(len(candidates))])
            return
        options: list[Action] = []
        is_in_a_deck = False
        for card in candidates:
            option = choice_of(table, seat, card)
            if option not in options:
                options.append(option)
                is_in_a_deck |= option.at == DECK
        # With secret cards the player is asked even with nothing to choose, or being passed over would tell.
        secret = is_secret(table, self.choice.among, context)
        if self.choice.at_random or not secret:
            if is_pointless(table, self.effect, candidates, self.picking.paying, self.picking.sequel):
                self._stop(table)
                return
            is_ordered = type(self.effect) is t.Put and self.effect.any_order
            if owed > 0 and (len(options) == 1 or (len(candidates) <= owed and not is_ordered)):
                self._pick(table, candidates[0])
                return
        if is_in_a_deck:
            options.sort(key=_key_of)  # or they would tell the deck's order
        if owed <= 0 or not options or self._may_fail(secret):
            options.append(PASSES[seat])
        table.ask(self, Decision(seat, "choose", tuple(options), context.this.card.key, self.effect))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._stop(table)
            return
        for card in self._candidates(table):
            if choice_of(table, action.seat, card) == action:
                if action.at == DECK:
                    table.seen |= {card}
                self._pick(table, card)
                return

    def _pick(self, table: Table, card: Card) -> None:
        picked = (*self.picked, card)
        if len(picked) < self.want.most:
            table.then(_Choosing(self.picking, self.want, self.choice, self.picks, picked))
        else:
            self.picking.go_on(table, (*self.picks, picked))

    def _stop(self, table: Table) -> None:
        self.picking.go_on(table, (*self.picks, self.picked))

    def _candidates(self, table: Table) -> list[Card]:
        choice, among = self.choice, self.choice.among
        # A deck is searched as it is now: a rewind may have dealt it afresh since the effect began.
        is_search = isinstance(among, t.Cards) and DECK in among.zones
        cards = select(table, among, self.picking.sequel.context) if is_search else list(self.want.cards)
        if self.picked or self.picks:
            cards = self._not_yet_taken(cards)
        cards = fit_for(table, self.effect, cards)
        if choice.max_total_grade is not None:
            cards = self._within_the_total(cards, choice.max_total_grade)
        if choice.name_for_name:
            cards = self._with_a_name_to_spare(table, cards)
        if self.picking.paying and len(self.picks) + 1 < len(self.picking.wants):
            cards = self._leaving_enough(cards)
        return cards

    def _taken(self) -> set[Card]:
        return set(self.picked).union(*self.picks)

    def _not_yet_taken(self, cards: list[Card]) -> list[Card]:
        taken = self._taken()
        return [card for card in cards if card not in taken]

    def _within_the_total(self, cards: list[Card], total_grade: int) -> list[Card]:
        room = total_grade - sum(card.grade for card in self.picked)
        return [card for card in cards if card.grade <= room]

    def _leaving_enough(self, cards: list[Card]) -> list[Card]:
        """For the later parts of the cost."""
        later = [
            (want.cards, want.least) for want in self.picking.wants[len(self.picks) + 1 :] if want.choice
        ]
        if all(set(cards).isdisjoint(others) for others, _ in later):
            return cards
        needs = [(self.want.cards, max(0, self.want.least - len(self.picked) - 1)), *later]
        return [card for card in cards if can_all_be_met(needs, self._taken() | {card})]

    def _with_a_name_to_spare(self, table: Table, cards: list[Card]) -> list[Card]:
        match = self.choice.among.match
        group = match.same_name_as if match else None
        models = recall(table, group, self.picking.sequel.context) if group else []
        spare = Counter(card.unit.name for card in models) - Counter(card.unit.name for card in self.picked)
        return [card for card in cards if spare[card.unit.name]]

    def _may_fail(self, secret: bool) -> bool:
        """Nobody can check that a deck holds no card of some kind, so a search for one may find none."""
        among = self.choice.among
        is_search = DECK in among.zones if isinstance(among, t.Cards) else secret
        return is_search and among.match is not None and not self.picking.paying


def _key_of(option: Action) -> str:
    return option.card or ""
