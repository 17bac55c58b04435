"""What a run of effects is worth, if every choice in it is made well."""

from math import fsum
from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.granting import multiplied
from engine.vanguard.possibility import COPIES
from engine.vanguard.strategy.deeds import COUNTER_BLAST, DECISIVE, WOUND, worth_of_deed
from engine.vanguard.strategy.grants import worth_of_grants
from engine.vanguard.strategy.outlook import NEXT_RIDE, Outlook, fits, missing_grade
from engine.vanguard.strategy.sight import Sight
from engine.vanguard.strategy.spots import EVERYWHERE, TYPICAL, Spot, roles_of, spots_of
from engine.vanguard.zones import DECK, HAND

LOW_DECK: Final = 6
_REFERRING: Final = (t.This, t.That, t.Subject, t.It, t.Looked, t.Affected)
_CARD: Final = 5
_CHANCE_OF_A_GRADE: Final = 0.2  # that a card drawn has the one that is wanted


class Appraisal:
    """Follows an ability from effect to effect, keeping track of what `It` would be."""

    __slots__ = ("it", "outlook", "sight", "when")

    def __init__(self, outlook: Outlook, this: Spot, when: t.When | None = None) -> None:
        self.outlook = outlook
        self.sight = Sight(outlook.view, this, outlook.seat)
        self.when = when
        self.it = self._unseen(1)

    def of(self, effects: tuple[t.Effect, ...]) -> float:
        worth = 0.0
        for index, effect in enumerate(effects):
            worth += self._of_one(effect, effects[index + 1 :])
        return worth

    def _of_one(self, effect: t.Effect, later: tuple[t.Effect, ...]) -> float:
        if isinstance(effect, t.CounterBlast):
            return -self._sign * COUNTER_BLAST * effect.count
        if isinstance(effect, t.CardEffect):
            return self._of_deed(effect, later)
        if isinstance(effect, t.PlayerEffect):
            return self._sign * self._to_its_player(effect)
        match effect:
            case t.May():
                return self._sign * max(0, self._sign * self.of(effect.effects))
            case t.Pay():
                return self.of(effect.cost)
            case t.If():
                chance = self.sight.likelihood(effect.conditions)
                return chance * self.of(effect.effects) + (1 - chance) * self.of(effect.otherwise)
            case t.AsOpponent():
                return self._as(self.outlook.view.facing[self.sight.you], effect.effects)
            case t.EachPlayer():
                return fsum(self._as(seat, effect.effects) for seat in self.sight.seats("each"))
            case t.Forbid():
                return self._of_a_ban(effect)
            case t.Later():
                return self.of(effect.effects) / 2
            case _:
                return self.of(effect.effects)

    @property
    def _sign(self) -> int:
        return 1 if self.sight.you in self.outlook.team else -1

    def _as(self, seat: int, effects: tuple[t.Effect, ...]) -> float:
        before, self.sight.you = self.sight.you, seat
        worth = self.of(effects)
        self.sight.you = before
        return worth

    def _to_its_player(self, effect: t.PlayerEffect) -> float:
        deck = self.outlook.view.players[self.sight.you].deck_size
        match effect:
            case t.Draw() | t.SoulCharge() if deck - effect.count < LOW_DECK:
                return -50
            case t.Draw():
                is_stuck = self.sight.you == self.outlook.seat and missing_grade(self.outlook.me) is not None
                card = _CARD + _CHANCE_OF_A_GRADE * NEXT_RIDE * is_stuck
                return card * effect.count * self._times(effect.for_each)
            case t.SoulCharge():
                return 0.6 * effect.count
            case t.ExtraDriveCheck():
                return _CARD + 1 if deck > LOW_DECK else -50
            case t.Look():
                self.it = self._unseen(effect.count)
                return 0.2
            case t.DealDamage():
                return WOUND * effect.count
            case t.WinGame():
                return DECISIVE
            case t.LoseGame():
                return DECISIVE if effect.who == "opponent" else -DECISIVE
            case _:
                return 0

    def _of_a_ban(self, forbid: t.Forbid) -> float:
        """No more than two of the cards would have done what is banned."""
        outlook = self.outlook
        return fsum(
            worth_of_grants(outlook, (forbid.ban,), spot) * (1 if spot.seat in outlook.team else -1)
            for spot in self.sight.cards(forbid.cards)[:2]
        )

    def _of_deed(self, effect: t.CardEffect, later: tuple[t.Effect, ...]) -> float:
        if isinstance(effect, t.Give) and isinstance(effect.for_each, t.Total):  # of a couple of units
            each = TYPICAL.power if effect.for_each.figure == "original-power" else TYPICAL.critical
            effect = t.Give(effect.target, multiplied(effect.grants, 2 * each), effect.until)
        target = effect.target
        spots = self._meant(target, effect, later)
        if not isinstance(target, _REFERRING):
            self.it = spots
        worth = 0.0
        for spot in spots:
            worth += worth_of_deed(self.outlook, effect, spot)
        if isinstance(effect, t.Give):
            return worth * self._times(effect.for_each)
        if worth > 0 and any(spot.place == DECK for spot in spots):
            worth += NEXT_RIDE * self._fetches_the_next_ride(effect)
            return worth * self._chance_to_find(target) if self.outlook.me.deck_size > LOW_DECK else -50
        return worth

    def _meant(self, target: t.Selector, effect: t.CardEffect, later: tuple[t.Effect, ...]) -> list[Spot]:
        match target:
            case t.This():
                return [self.sight.this]
            case t.Cards():
                return self.sight.cards(target)
            case t.Choose():
                return self._chosen(target, effect, later)
            case t.Together():
                return [spot for part in target.parts for spot in self._meant(part, effect, later)]
            case t.Top():
                return self._unseen(target.count)
            case t.Looked():
                return self._unseen(max(1, len(self.it)))
            case t.Subject() | t.That():
                return self._of_the_event(target)
            case _:
                return self.it

    def _chosen(self, choice: t.Choose, effect: t.CardEffect, later: tuple[t.Effect, ...]) -> list[Spot]:
        spots, sign = self._meant(choice.among, effect, later), self._sign
        appeals = {spot: sign * self.of_choosing(spot, effect, later) for spot in spots}
        spots = sorted(spots, key=appeals.__getitem__, reverse=True)
        needed = 0 if choice.up_to else choice.count
        extra = spots[needed : None if choice.or_more else choice.count]
        return spots[:needed] + [spot for spot in extra if appeals[spot] > 0]

    def of_choosing(self, spot: Spot, effect: t.CardEffect, later: tuple[t.Effect, ...]) -> float:
        """With what the `later` effects go on to do to the same card."""
        worth = worth_of_deed(self.outlook, effect, spot)
        for each in later:
            if isinstance(each, t.Later):
                worth += self.of_choosing(spot, t.Select(t.It()), each.effects) / 2
            elif isinstance(each, t.CardEffect):
                if isinstance(each.target, (t.Choose, t.Together)):
                    break
                if isinstance(each.target, (t.It, t.Affected)):
                    worth += worth_of_deed(self.outlook, each, spot)
        return worth

    def _times(self, measure: t.Measure | None) -> int:
        return len(self.sight.cards(measure)) if isinstance(measure, t.Cards) else 1

    def _unseen(self, count: int) -> list[Spot]:
        return [Spot(self.sight.you, DECK, TYPICAL)] * count

    def _of_the_event(self, pointer: t.Subject | t.That) -> list[Spot]:
        """A view does not say which card it was, so the guess is one that fits, and is in the battle."""
        cards = self.when and (self.when.who if isinstance(pointer, t.Subject) else self.when.other)
        if isinstance(cards, t.This):
            return [self.sight.this]
        if not isinstance(cards, t.Cards):
            cards = t.Cards("you", ("vanguard", "rear-guard"), t.Match(another=True))
        return sorted(self.sight.cards(cards), key=lambda spot: not roles_of(self.outlook.view, spot))[:1]

    def _fetches_the_next_ride(self, effect: t.CardEffect) -> bool:
        if not (isinstance(effect, t.Put) and effect.to == HAND and isinstance(effect.target, t.Choose)):
            return False
        match, grade = effect.target.among.match, missing_grade(self.outlook.me)
        return match is not None and grade is not None and match.min_grade == grade

    def _chance_to_find(self, target: t.Selector) -> float:
        """A view does not tell the bot its own list, so a card already seen may have been the only copy."""
        if not isinstance(target, t.Choose) or (match := target.among.match) is None:
            return 1
        if not match.names:
            return 0.7 if isinstance(target.among, t.Looked) else 1
        in_sight = spots_of(self.outlook.view, self.outlook.seat, EVERYWHERE)
        seen = len([each for each in in_sight if each.place != DECK and each.unit.name in match.names])
        can_be_returned = any(fits(match, unit) for unit in self.outlook.me.drop)
        return 1 if not seen else 0.4 if seen < COPIES or can_be_returned else 0
