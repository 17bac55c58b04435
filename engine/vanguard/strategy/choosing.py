"""Which card an effect or a cost should take."""

from engine.core.messages import PASS, Action
from engine.core.trees import nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import Outlook, total
from engine.vanguard.views import PlayerView
from engine.vanguard.zones import DAMAGE, DECK, DROP, FACE_DOWN_DAMAGE, FRONT_ROW, HAND, VANGUARD


def choose(outlook: Outlook) -> Action:
    return max(outlook.options, key=lambda option: _appeal(outlook, option))


def _appeal(outlook: Outlook, option: Action) -> float:
    place, effect = option.at or "", outlook.about
    if option.do == PASS:
        return -100
    owner = outlook.me if option.owner is None else outlook.view.players[option.owner]
    if isinstance(effect, t.CounterBlast):
        return -len(owner.face_down_damage)  # so that either partner's heal finds a spent card
    if isinstance(effect, t.SoulBlast):
        return len(owner.soul) - 50 * _is_named_by_the_vanguard(owner, option)
    if option.owner is not None:
        victim = owner.circles.get(place)
        return victim.power + 2000 * (place in FRONT_ROW) if victim else 0
    if place not in owner.circles:
        return _appeal_in_a_pile(outlook, option)
    unit = owner.circles[place]
    if isinstance(effect, t.Give):
        return _use_for_a_bonus(outlook, place, effect.grants) + unit.power / 100_000
    if isinstance(effect, t.Stand):
        return unit.rested * (unit.power + 20_000 * (place in FRONT_ROW))
    return -unit.power / 1000


def _appeal_in_a_pile(outlook: Outlook, option: Action) -> float:
    unit, place = outlook.unit(option.card), option.at
    to = outlook.about.to if isinstance(outlook.about, t.Put) else None
    if place == HAND:
        return -outlook.worth_in_hand(unit)
    if place in (DAMAGE, FACE_DOWN_DAMAGE):  # a spent card is the one to heal, or to turn back up
        return 1.5 * (place == FACE_DOWN_DAMAGE) + (outlook.worth_in_hand(unit) if to == HAND else 0)
    if place == DROP and to == DECK:
        is_a_mate = _is_named_by_the_vanguard(outlook.me, option)
        return 3 * is_a_mate + (unit.trigger is not None) + (unit.trigger in ("critical", "heal"))
    return unit.power / 1000


def _is_named_by_the_vanguard(player: PlayerView, option: Action) -> bool:
    tests = (node for node in nodes_in(player.circles[VANGUARD].unit.abilities) if isinstance(node, t.Match))
    names = {name for test in tests for name in test.names}
    return any(unit.key == option.card and unit.name in names for unit in (*player.soul, *player.drop))


def _use_for_a_bonus(outlook: Outlook, circle: str, grants: tuple[t.Grant, ...]) -> float:
    battle, unit = outlook.view.battle, outlook.me.circles[circle]
    if not outlook.my_turn:
        return circle == VANGUARD
    if battle and circle == battle.attacker and battle.targets[0].can_be_hit:
        hits = battle.attack >= battle.defence
        if total(grants, t.Critical):
            return 3 if hits and battle.target == VANGUARD else 0
        return 3 if not hits and battle.attack + total(grants, t.Power) >= battle.defence else 0.5
    if circle not in FRONT_ROW:
        return 0
    about_to_stand = circle != VANGUARD and any(card.trigger == "stand" for card in outlook.me.trigger)
    return 2.5 if unit.rested and about_to_stand else 0 if unit.rested else 2
