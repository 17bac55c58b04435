"""What an ability has told so far, as it is followed in the order in which it would resolve."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, TypeVar

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.reader.answers import Answer, answering
from engine.buddyfight.reader.antecedents import Antecedent, meant_by
from engine.buddyfight.reader.describing import groups_in
from engine.buddyfight.reader.syntax import ANY, THIS, Mention, Role
from engine.buddyfight.zones import FIELD_ZONES
from engine.core.reading.grammar import Unfit
from engine.core.trees import rewritten

Tree = TypeVar("Tree")

_THAT: Final = t.That()
_NEEDS_THE_FIELD: Final = (t.Give, t.Destroy, t.Rest, t.Stand, t.Shift, t.Redirect, t.Remain)


class Story:
    """Each method takes the next part of the ability, and returns it with every Mention made plain."""

    def __init__(self) -> None:
        self.spoken_of: tuple[Antecedent, ...] = ()
        self.event: t.Trigger | None = None
        self.shown: t.Whose | None = None  # whose cards are in the zone "shown", if any
        self.choices = 0  # how often That has changed
        self.costs = 0  # how often Paid has

    def plain(self, tree: Tree) -> Tree:
        """For a part that adds nothing to the story."""
        return rewritten(tree, self._plain_node)

    def conditions(self, conditions: tuple[t.Condition, ...]) -> tuple[t.Condition, ...]:
        return tuple(map(self._condition, conditions))

    def trigger(self, trigger: t.Trigger) -> t.Trigger:
        who, other = trigger.who, trigger.other
        said: tuple[t.Cards, ...] = (who,) if isinstance(who, t.Cards) else ()
        if isinstance(who, Mention):
            meant = meant_by(who, self.spoken_of, on_field=True)
            trigger, said = structs.replace(trigger, who=meant.cards), meant.said
        # A card chosen earlier has as good a claim to "that card" as one that the event brings in.
        self.spoken_of = tuple(
            each._replace(is_given=each.cards == _THAT and trigger.who != _THAT) for each in self.spoken_of
        )
        if not isinstance(who, str):
            subject = trigger.who if isinstance(trigger.who, t.This | t.Host) else t.Subject()
            self._speak_of(Antecedent(subject, said, _fate(trigger, "destroyed"), is_given=True))
        if isinstance(other, t.Cards):
            self._speak_of(Antecedent(t.Other(), (other,), _fate(trigger, "destroys"), is_given=True))
        other = self.plain(other)
        self.event = structs.replace(trigger, other=other, conditions=self.conditions(trigger.conditions))
        return self.event

    def cost(self, cost: tuple[t.Payment, ...]) -> tuple[t.Payment, ...]:
        deeds = [part for part in cost if isinstance(part, t.Put | t.Destroy | t.Rest | t.Reveal)]
        if any(isinstance(deed.target, Mention) for deed in deeds[1:]):
            raise Unfit("One part of a cost cannot point back at another.")
        plain = self.plain(cost)
        if cost:
            self._forget_what_was_paid()
        for deed in deeds:
            pronoun = THIS if deed.target == THIS else t.Paid() if len(deeds) == 1 else None
            self._after(deed, self._antecedent(deed)._replace(cards=pronoun))
        return plain

    def deed(self, deed: t.CardEffect) -> t.CardEffect:
        meant = self._antecedent(deed)
        if (
            isinstance(deed, t.Put)
            and self.shown != "you"
            and any("shown" in each.zones for each in meant.said)
        ):
            raise Unfit("It is unclear whose zone these cards go to.")
        self.spoken_of = tuple(each for each in self.spoken_of if each is not meant)
        self._speak_of_hosts(deed)
        is_unseen = isinstance(meant.cards, t.Top) and isinstance(deed, t.Put) and deed.to != "drop"
        is_picked = isinstance(deed, t.Pick) and meant.cards != _THAT
        is_new = is_picked or not (is_unseen or isinstance(meant.cards, t.Pronoun))
        if is_new and isinstance(deed, t.Give):  # whose amounts are worked out after its cards are That
            self._lose(_THAT)
        plain = structs.replace(self.plain(structs.replace(deed, target=THIS)), target=meant.cards)
        self.choices += is_new
        self._after(deed, meant._replace(cards=_THAT if is_new else None if is_unseen else meant.cards))
        return plain

    def rejoin(self, branches: Sequence[Story]) -> None:
        """What depends on the way taken can no longer be pointed at."""
        if any(branch.choices != self.choices for branch in branches):
            self.choices += 1
            self._lose(_THAT)
            self.spoken_of += (Antecedent(None),)
        if any(branch.costs != self.costs for branch in branches):
            self._forget_what_was_paid()
        if any(branch.shown != self.shown for branch in branches):
            self.shown = None

    def for_later(self) -> Story:
        """As a lasting ability knows it: only This and That keep their meaning."""
        story = Story()
        story.spoken_of = tuple(
            each if each.cards in (THIS, _THAT) else each._replace(cards=None) for each in self.spoken_of
        )
        return story

    def _plain_node(self, node: object) -> object:
        match node:
            case Mention():
                is_lost = not any(each.cards and each.fits(node) for each in self.spoken_of)
                if node.role == "revealed" and is_lost and self.shown:
                    return t.Cards(self.shown, ("shown",))
                return meant_by(node, self.spoken_of).cards
            case t.Cards(zones=("shown",)):
                if self.shown is None:
                    raise Unfit("No cards have been shown to choose among.")
                return structs.replace(node, whose=self.shown)
            case t.Cards(zones=("event",)) if not (self.event and isinstance(self.event.who, t.Cards)):
                raise Unfit("No cards have been spoken of to choose among.")
        return answering(node, self.event) if isinstance(node, Answer) else node

    def _condition(self, condition: t.Condition) -> t.Condition:
        if isinstance(condition, t.Responding):
            return t.Responding(self.trigger(condition.to))
        plain = self.plain(condition)
        match plain:
            case t.Is(card=t.This()):
                self._speak_of(Antecedent(THIS))
            case t.Is(card=t.Host()):
                self._speak_of(Antecedent(t.Host(), (plain.among,)))
            case t.Count(cards) if plain.at_least and (cards.match or ANY).battling:
                self._speak_of(Antecedent(t.Choose(cards), (cards,), is_given=True))
            case t.Count(cards) if plain.at_least:
                self._speak_of(Antecedent(None, (cards,), is_on_field=_is_on_field(cards)))
        return plain

    def _antecedent(self, deed: t.CardEffect) -> Antecedent:
        if isinstance(deed.target, Mention):
            return meant_by(deed.target, self.spoken_of, on_field=isinstance(deed, _NEEDS_THE_FIELD))
        cards = self.plain(deed.target)
        said = tuple(groups_in(cards))
        return Antecedent(cards, said, is_on_field=all(map(_is_on_field, said)))

    def _speak_of_hosts(self, deed: t.CardEffect) -> None:
        """A card whose soul is used has been spoken of, though no pronoun of the engine's follows it."""
        hosts = [
            *(cards.under for cards in groups_in(deed.target)),
            deed.under if isinstance(deed, t.Put) else None,
        ]
        for host in filter(None, hosts):
            if said := tuple(groups_in(host)):
                self._speak_of(Antecedent(None, said))

    def _after(self, deed: t.CardEffect, cards: Antecedent) -> None:
        said, role, is_on_field = cards.said, cards.role, cards.is_on_field
        match deed:
            case t.Pick():
                role = "chosen"
            case t.Reveal() | t.Look():
                role, is_on_field, self.shown = "revealed", False, said[0].whose if said else "you"
            case t.Put(target=t.Top(whose=whose), to="drop"):
                role, is_on_field, self.shown = "discarded", False, whose or "you"
            case t.Put():
                self.shown = None if role == "revealed" else self.shown
                role, is_on_field = "discarded" if deed.to == "drop" else None, False
            case t.Destroy():
                role, is_on_field = "destroyed", False
            case t.Call() | t.Equip():
                zone = "monster" if isinstance(deed, t.Call) else "item"
                said, is_on_field = tuple(structs.replace(each, zones=(zone,)) for each in said), True
        self._speak_of(Antecedent(cards.cards, said, role, is_on_field))

    def _speak_of(self, antecedent: Antecedent) -> None:
        self._lose(antecedent.cards)
        self.spoken_of += (antecedent,)

    def _forget_what_was_paid(self) -> None:
        """Each cost starts Paid afresh, even one that takes no card."""
        self.costs += 1
        self._lose(t.Paid())

    def _lose(self, pronoun: t.Selector | None) -> None:
        """A pronoun has one meaning at a time. Words could still mean the old one, and are then refused."""
        others = (each for each in self.spoken_of if not each.cards == pronoun == THIS)
        self.spoken_of = tuple(
            each._replace(cards=None) if each.cards == pronoun else each for each in others
        )


def _fate(trigger: t.Trigger, event: t.Happening) -> Role | None:
    return "destroyed" if trigger.event == event else None


def _is_on_field(cards: t.Cards) -> bool:
    return FIELD_ZONES.issuperset(cards.zones) or cards.zones == ("event",)
