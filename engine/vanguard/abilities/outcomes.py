"""What an ability knows afterwards of an effect on cards: its pointers, its deeds, and whether it "did"."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import structs
from mypy_extensions import mypyc_attr

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.antecedents import BLASTS, DEED_OF, names_cards
from engine.vanguard.abilities.sequels import Sequel
from engine.vanguard.references import Context, Ref
from engine.vanguard.state import Table
from engine.vanguard.zones import HAND

# These move no card and show none, so only an ability that looks back at them needs a note of them.
_FORGETTABLE: Final = frozenset({t.Give, t.CounterBlast, t.Stand, t.Rest, t.TurnFaceUp})
_ARRIVALS: Final = frozenset({t.Call, t.CallToGuard, t.Ride})


@mypyc_attr(serializable=True)  # a step holds it, and `rewritten` may copy it
class Doing:
    """An effect whose cards have been selected."""

    __slots__ = ("by", "cards", "effect", "paying", "sequel")

    def __init__(self, effect: t.CardEffect, cards: tuple[Ref, ...], paying: bool, sequel: Sequel) -> None:
        self.effect = effect
        self.cards = cards
        self.paying = paying
        self.sequel = sequel
        self.by = None if paying else sequel.context.this.card.owner

    def finish(self, table: Table, done: Sequence[Ref]) -> None:
        """`done` are the cards that it has affected, as they were before."""
        if type(self.effect) is t.Reveal:
            _remember_the_revealed(table, done)
        if not self.sequel.todo:
            return
        if table.box.abilities_look_back or type(self.effect) not in _FORGETTABLE:
            self.sequel.resume(table, context=self._afterwards(table, done))
        else:
            table.steps.append(self.sequel)

    def _afterwards(self, table: Table, done: Sequence[Ref]) -> Context:
        effect, context = self.effect, self.sequel.context
        kind, is_named = type(effect), names_cards(effect)
        it = self.cards if is_named else context.it
        if kind in _ARRIVALS and (is_named or isinstance(effect.target, t.It)):
            it = tuple(done)
        deeds, deed = context.deeds, DEED_OF.get(kind)
        if deed and (deed == "revealed" or not self.paying):
            deeds = (*(each for each in deeds if each[0] != deed), *((deed, ref) for ref in done))
        if self.paying and kind not in BLASTS:
            paid = [ref.card for ref in context.affected("paid")]
            deeds += tuple(("paid", ref) for ref in done if ref.card not in paid)
        looked = context.looked
        if kind is t.Reveal and isinstance(effect.target, t.Top):
            looked = table.looking = self.cards
        context = structs.replace(context, it=it, deeds=deeds, looked=looked, did=bool(done))
        moved = [ref for ref in done if not table.is_current(ref)]
        return context.following({(r.card, r.stay): table.ref(r.card) for r in moved}) if moved else context


def _remember_the_revealed(table: Table, shown: Sequence[Ref]) -> None:
    in_hands = Counter((ref.card.owner, ref.card.key) for ref in shown if ref.place == HAND)
    for (seat, key), copies in in_hands.items():
        revealed = table.players[seat].revealed
        revealed += [key] * (copies - revealed.count(key))
