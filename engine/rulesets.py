"""Every rule set that the engine plays, by name."""

from typing import Final

from engine.core.game import AnyRules
from engine.vanguard.rules import VANGUARD

RULE_SETS: Final[dict[str, AnyRules]] = {rules.name: rules for rules in (VANGUARD,)}
