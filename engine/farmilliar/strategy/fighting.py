"""Choosing the next attack, and reckoning what all of a turn's attacks would gain."""

from operator import attrgetter
from typing import Final

from engine.farmilliar.combat import damage_taken
from engine.farmilliar.strategy.profiles import LOSES, TIES, WINS
from engine.farmilliar.strategy.units import Unit

_MIGHT: Final = attrgetter("might")


def next_attack(ready: list[Unit], foes: list[Unit], raid: float) -> tuple[Unit, Unit] | None:
    """Attacks gang up on what they can kill, and the weakest attacker that will do goes first."""
    best, chosen, to_clear = 0.0, None, 0
    for foe in foes:
        to_clear += foe.endurance + foe.tricks.spare_lives
    prize = raid if to_clear < len(ready) else 0.0
    for foe in [foe for foe in foes if "guard" in foe.marks] or foes:
        fights = _fights(ready, foe)
        lives, hits = foe.endurance + foe.tricks.spare_lives, 0
        for _, dealt, _ in fights:
            hits += dealt
        for attacker, dealt, taken in fights:
            net = attacker.tricks.on_attack - (attacker.harm(taken) if taken else 0.0)
            if hits < lives:
                net += foe.harm(dealt) if dealt else 0.0
            elif dealt:
                net += (foe.worth + prize) * (dealt / lives if dealt < lives else 1.0) - foe.tricks.on_harm
            net *= 1 + 0.5 / (1 + abs(attacker.might))
            if net > best:
                best, chosen = net, (attacker, foe)
    return chosen


def _fights(ready: list[Unit], foe: Unit) -> list[tuple[Unit, int, int]]:
    """Those that might be worth starting, with the damage that the attacker would deal, and take."""
    fights = []
    for attacker in ready:
        lead, tricks = attacker.might - foe.strength, attacker.tricks
        if lead > 0:
            dealt = damage_taken(-lead, foe.marks, attacker.marks) + tricks.stings[WINS]
            fights.append((attacker, dealt, foe.tricks.parries[LOSES]))
        elif lead == 0:
            dealt = damage_taken(0, foe.marks, attacker.marks) + tricks.stings[TIES]
            fights.append(
                (attacker, dealt, damage_taken(0, attacker.marks, foe.marks) + foe.tricks.parries[TIES])
            )
        elif tricks.stings[LOSES] or tricks.on_attack > 0:
            taken = damage_taken(lead, attacker.marks, foe.marks) + foe.tricks.parries[WINS]
            fights.append((attacker, tricks.stings[LOSES], taken))
    return fights


def urgency(foe: Unit) -> float:
    """Guards come first, then those that give the most for each blow."""
    return foe.worth / (foe.endurance or 1) + (1e6 if "guard" in foe.marks else 0.0)


def assault(ready: list[Unit], foes: list[Unit], raid: float) -> tuple[float, list[Unit]]:
    """Roughly what the attacks would gain, and whom they would kill. `foes` are in order of urgency."""
    free, total = sorted(ready, key=_MIGHT), 0.0
    fallen: list[Unit] = []
    standing: list[Unit] = []
    for foe in foes:
        spared, cost = _gang_up(free, foe)
        if cost < foe.worth:
            free = spared
            total += foe.worth - cost
            fallen.append(foe)
        else:
            standing.append(foe)
            if "guard" in foe.marks:
                break
    if not standing:
        return total + (raid if free else 0.0), fallen
    for attacker in free:
        for foe in standing:
            if attacker.might > foe.strength:
                total += foe.harm(1)
                break
    return total, fallen


def _gang_up(free: list[Unit], foe: Unit) -> tuple[list[Unit], float]:
    """The attackers that killing it would leave, and the cost. Those that would only tie join in last."""
    lives, cost = foe.endurance + foe.tricks.spare_lives, 0.0
    spared = []
    for attacker in free:
        if lives > 0 and attacker.might > foe.strength:
            lives -= 2 if "fierce" in attacker.marks else 1
        else:
            spared.append(attacker)
    while lives > 0:
        if not spared or spared[-1].might != foe.strength or "stubborn" in foe.marks:
            return free, foe.worth
        attacker = spared.pop()
        lives -= 1
        cost += 0.0 if "stubborn" in attacker.marks else attacker.harm(1)
    return spared, cost
