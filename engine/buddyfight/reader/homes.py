"""Where an ability's card must be. No sign says so: it shows in how the text speaks of "this card"."""

from typing import Final

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.reader.syntax import THIS, Draft, ThisIn
from engine.core.reading.grammar import Unfit
from engine.core.trees import nodes_in, rewritten

_HOMES: Final[tuple[t.Home, ...]] = ("hand", "drop")


def at_home(ability: Draft) -> Draft:
    if not isinstance(ability, t.Act | t.Auto | t.Cont | t.Rule):
        return ability
    trigger = ability.when if isinstance(ability, t.Auto) else None
    tested = (*ability.conditions, *(trigger.conditions if trigger else ()))
    said = [node for node in nodes_in(ability) if isinstance(node, ThisIn)]
    homes = {home for condition in tested for home in _homes_in(condition)} | {each.home for each in said}
    if trigger and trigger.who == THIS:
        if homes - {"drop"} or (homes and trigger.event not in ("destroyed", "discarded")):
            raise Unfit("This cannot happen to a card that is there.")
        homes = {"drop"} if trigger.event == "discarded" else set()
    if len(homes) > 1 or (said and _leaves_the_field(ability)):
        raise Unfit("It is unclear where this card must be.")
    hosts = tuple(t.Is(t.Host(), each.host) for each in said if each.host)
    plain = rewritten(ability, lambda node: THIS if isinstance(node, ThisIn) else node)
    return structs.replace(plain, conditions=(*plain.conditions, *hosts), home=next(iter(homes), None))


def _homes_in(condition: t.Condition) -> list[t.Home]:
    if not isinstance(condition, t.Is):
        return []
    if condition.card == t.Host():
        return ["soul"]
    return [home for home in _HOMES if condition.card == THIS and home in condition.among.zones]


def _leaves_the_field(ability: t.Act | t.Auto | t.Cont | t.Rule) -> bool:
    cost = ability.cost if isinstance(ability, t.Act | t.Auto) else ()
    return any(isinstance(part, t.Put | t.Destroy) and part.target == THIS for part in cost)
