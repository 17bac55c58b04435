"""The table as one seat reads it, and what an ability's words would point to there."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face
from engine.farmilliar.figures import CANNOT_ATTACK
from engine.farmilliar.state import COMBAT, SUMMON
from engine.farmilliar.strategy.fighting import assault, urgency
from engine.farmilliar.strategy.units import Unit
from engine.farmilliar.views import PlayerView, View

CARD: Final = 3.0
RAID: Final = 4.0  # of being able to attack the opponent
WINNING: Final = 100.0


class Outlook:
    __slots__ = (
        "_gain",
        "_order",
        "awaited",
        "combat_is_ahead",
        "foes",
        "me",
        "opponent",
        "own",
        "ready",
        "view",
    )

    def __init__(self, view: View, seat: int, own: list[Unit], foes: list[Unit]) -> None:
        self.view = view
        self.me = view.players[seat]
        self.opponent = view.players[1 - seat]
        self.own = own
        self.foes = foes
        self.combat_is_ahead = view.turn_seat == seat and view.turn > 1 and view.phase in (SUMMON, COMBAT)
        self.ready: list[Unit] = []
        if self.combat_is_ahead:
            for unit in own:
                if not unit.seen.attacked and CANNOT_ATTACK not in unit.marks:
                    self.ready.append(unit)
        self.awaited: dict[str, float] = {}  # by event, the worth of what it would set off, once reckoned
        self._order: list[Unit] | None = None
        self._gain = 0.0

    def raid(self) -> float:
        """The worth of an open way to the opponent in this turn."""
        if self.view.raided or not self.combat_is_ahead:
            return 0.0
        return WINNING if len(self.opponent.tokens) == 1 else RAID

    def plan(self) -> list[Unit]:
        """Mark the foes that would fall to this turn's attacks. Returns all, in order of urgency."""
        if self._order is None:
            self._order = sorted(self.foes, key=urgency, reverse=True)
            self._gain, fallen = assault(self.ready, self._order, self.raid())
            for foe in fallen:
                foe.falls = True
        return self._order

    def gain_from(self, changes: list[tuple[Unit, int]]) -> float:
        """What this turn's attacks gain if these strengths change."""
        order = self.plan()
        for unit, change in changes:
            unit.strength += change
            unit.might += change
        gain = assault(self.ready, order, self.raid())[0]
        for unit, change in changes:
            unit.strength -= change
            unit.might -= change
        return gain - self._gain

    def gain_without(self, foe: Unit) -> float:
        """What this turn's attacks gain if it is gone: a loss, if they would have killed it anyway."""
        others = [each for each in self.plan() if each is not foe]
        return assault(self.ready, others, self.raid())[0] - self._gain

    def gain_after(self, foe: Unit, damage: int) -> float:
        """What this turn's attacks gain if it has taken damage that it survives."""
        for attacker in self.ready:
            if attacker.might >= foe.strength:
                break
        else:
            return 0.0
        order, worth = self.plan(), foe.worth
        foe.worth -= foe.harm(damage)
        foe.endurance -= damage
        gain = assault(self.ready, order, self.raid())[0]
        foe.worth = worth
        foe.endurance += damage
        return gain - self._gain

    def unit(self, label: str | None, *, opposing: bool) -> Unit:
        for unit in self.foes if opposing else self.own:
            if unit.seen.label == label:
                return unit
        raise LookupError(label)

    def player(self, who: t.Player) -> PlayerView:
        return self.me if who == "you" else self.opponent

    def each(self, group: t.Each, home: Unit | None) -> list[Unit]:
        whose = group.whose
        units = self.foes if whose == "opponent" else self.own if whose == "you" else self.own + self.foes
        is_limited = group.min_strength is not None or group.max_strength is not None
        if is_limited or group.name or group.other or group.damaged or group.bearing:
            return [unit for unit in units if is_among(unit, group, home)]
        return units

    def buried(self, kind: t.Kind | None, name: str | None) -> list[Face]:
        faces = [face for face in self.me.graveyard if kind is None or face.kind == kind]
        return faces if name is None else [face for face in faces if face.fits(None, name)]

    def times(self, per: t.Tally, home: Unit | None, affected: Unit) -> int:
        return affected.bearing(per.kind) if isinstance(per, t.Borne) else self.count(per, home)

    def holds(self, condition: t.Condition | None, home: Unit | None) -> bool:
        if condition is None:
            return True
        if isinstance(condition, t.AtLeast):
            return self.count(condition.of, home) >= condition.count
        if isinstance(condition, t.AtMost):
            return self.count(condition.of, home) <= condition.count
        if isinstance(condition, t.NoneOf):
            return not self.count(condition.of, home)
        if isinstance(condition, t.Behind):
            return len(self.me.tokens) < len(self.opponent.tokens)
        if isinstance(condition, t.Outnumbered):
            return len(self.own) < len(self.foes)
        if isinstance(condition, t.TurnOf):
            return self.player(condition.player) is self.view.players[self.view.turn_seat]
        if condition.state in ("attacking", "defending"):
            return True  # a fight will come
        if home is None:
            return False
        return (home.seen.damage if condition.state == "damaged" else home.bearing(condition.state)) > 0

    def count(self, group: t.Countable, home: Unit | None) -> int:
        if isinstance(group, t.Each):
            return len(self.each(group, home))
        if isinstance(group, t.Graveyard):
            return len(self.buried(group.kind, group.name))
        player = self.player(group.player)
        return player.hand_size if group.pile == "hand" else len(player.tokens)


def is_among(unit: Unit, group: t.Each, home: Unit | None) -> bool:
    """Leaving aside whose it is."""
    if (group.other and unit is home) or (group.damaged and not unit.seen.damage):
        return False
    if group.bearing is not None and not unit.bearing(group.bearing):
        return False
    return (group.name is None or unit.seen.face.fits(None, group.name)) and group.allows(unit.strength)
