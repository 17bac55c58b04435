"""What the bots make of a card's face, worked out once from its trees."""

from functools import lru_cache
from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.cards import abilities_of, ability_of
from engine.buddyfight.printed import MONSTERS, Printed
from engine.buddyfight.zones import HAND, SOUL
from engine.core.trees import Node, nodes_in

ALL_LIFE: Final = 1000

_ASSETS: Final = (t.Keyword, t.Act, t.Cont, t.Rule)
_SUPPLIES: Final = (t.Draw, t.GainLife, t.Shuffle, t.If, t.Put)
_FINISHERS: Final = (t.DealDamage, t.WinGame, t.AttackWith, t.Destroy, t.Put, t.Give)


class Traits:
    __slots__ = (
        "acts",
        "buries",
        "cost",
        "cue",
        "draws",
        "empties_the_hand",
        "entering",
        "free_if",
        "gauge",
        "guards",
        "helps_from_soul",
        "is_monster",
        "is_set",
        "is_supply",
        "life_limits",
        "lifelink",
        "may_win",
        "nullifies",
        "spell",
        "stands_in",
        "strength",
        "transform",
    )

    def __init__(self, card: Printed) -> None:
        abilities = card.abilities
        nodes = list(nodes_in(abilities))
        cost, link = ability_of(card, t.Cost), ability_of(card, t.Lifelink)
        tests = [test for each in abilities_of(card, t.OnlyIf) for test in each.conditions]
        assets = len([each for each in abilities if isinstance(each, _ASSETS)])
        self.is_monster = card.kind in MONSTERS
        # Of a monster or an item on the field.
        self.strength = 1 + 0.6 * card.critical + card.power / 5000 + card.defense / 6000 + 0.4 * assets
        self.lifelink = 0 if link is None else link.amount if isinstance(link.amount, int) else ALL_LIFE
        self.stands_in = t.StandsInForBuddy() in abilities
        self.helps_from_soul = any(each.home == SOUL for each in abilities_of(card, t.Cont))
        self.entering = [each for each in abilities_of(card, t.Auto) if _is_on_entering(each)]
        # By number, each with the event that it answers.
        self.acts = {
            n: (act, _cue(act.conditions)) for n, act in enumerate(abilities, 1) if isinstance(act, t.Act)
        }

        self.cost: tuple[t.Payment, ...] = cost.parts if cost else ()
        self.gauge = sum([part.count for part in self.cost if isinstance(part, t.PayGauge)])
        self.buries = any(isinstance(part, t.OnTopOf) for part in self.cost)
        self.free_if = ability_of(card, t.FreeIf)
        self.transform = ability_of(card, t.Transform)
        self.life_limits = [test for test in tests if isinstance(test, t.LifeAtMost)]

        self.spell = ability_of(card, t.Spell)
        effects = self.spell.effects if self.spell else ()
        deeds = [node for node in nodes_in(effects) if isinstance(node, t.Effect)]
        self.cue = _cue(abilities)
        self.is_set = t.Set() in abilities
        self.guards = t.NullifyAttack() in effects
        self.nullifies = t.NullifyPlay() in nodes
        self.empties_the_hand = any(map(_empties_the_hand, nodes))
        self.may_win = any(isinstance(deed, _FINISHERS) for deed in deeds)
        self.draws = sum([_cards_drawn(effect) for effect in effects])
        self.is_supply = (  # it only fills a hand, a gauge or a life
            not self.empties_the_hand
            and not (self.spell and self.spell.target)
            and all(isinstance(deed, _SUPPLIES) for deed in deeds)
        )


@lru_cache(maxsize=4096)
def traits_of(card: Printed) -> Traits:
    return Traits(card)


def _cue(tree: object) -> t.Trigger | None:
    cues = [node.to for node in nodes_in(tree) if isinstance(node, t.Responding)]
    return cues[0] if cues else None


def _is_on_entering(auto: t.Auto) -> bool:
    return auto.when.event == "enters" and isinstance(auto.when.who, t.This)


def _empties_the_hand(node: Node) -> bool:
    return isinstance(node, t.Put) and isinstance(node.target, t.Cards) and HAND in node.target.zones


def _cards_drawn(effect: t.Effect) -> int:
    if isinstance(effect, t.Draw) and isinstance(effect.count, int) and not effect.by_opponent:
        return effect.count
    return 0
