"""Saying a tree in our own words, so exactly that a player can tell a misreading from them.

Signs in square brackets are those that printed cards use.
"""

from engine.vanguard.abilities.wording.abilities import DURATIONS, describe, describe_effect, describe_grant

__all__ = ["DURATIONS", "describe", "describe_effect", "describe_grant"]
