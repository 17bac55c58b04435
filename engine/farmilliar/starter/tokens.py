"""The five Life Tokens (H7). A bonus speaks to the attacker who destroys the token."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import YOURS, token

LIFE_TOKENS: Final = (
    token("Token of Insight", t.Draw()),
    token("Token of Mending", t.Heal(YOURS, 1)),
    token("Token of Calling", t.MoreSummons()),
    token("Token of Mischief", t.Discard("opponent")),
    token("Token of Memory", t.Recover(t.Graveyard())),
)
