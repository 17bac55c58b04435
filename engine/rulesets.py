"""Every rule set that the engine plays, by name."""

from typing import Final

from engine.buddyfight.rules import BUDDYFIGHT
from engine.core.game import AnyRules
from engine.farmilliar.rules import FARMILLIAR_BATTLE
from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT, VANGUARD

RULE_SETS: Final[dict[str, AnyRules]] = {
    rules.name: rules for rules in (VANGUARD, TAG_FIGHT, CLOSED_TAG_FIGHT, BUDDYFIGHT, FARMILLIAR_BATTLE)
}
