"""The phases of a turn, and the prompts at which cards are played."""

from typing import Final

from engine.core.messages import PASS, Action, Decision

START: Final = "start"
MAIN: Final = "main"
ATTACK: Final = "attack"
FINAL: Final = "final"
# No phases, but like MAIN and FINAL prompts at which cards are played.
COUNTER: Final = "counter"
RESPOND: Final = "respond"
# Occasions: COUNTER or RESPOND, while there is a battle.
ATTACKING: Final = "attacking"
DEFENDING: Final = "defending"
OCCASIONS: Final = (MAIN, FINAL, COUNTER, RESPOND, ATTACKING, DEFENDING)

# These are by seat.
PASSES: Final = (Action(0, PASS), Action(1, PASS))
ONLY_A_PASS: Final = {
    prompt: [Decision(action.seat, prompt, (action,)) for action in PASSES]
    for prompt in (MAIN, ATTACK, FINAL, COUNTER, RESPOND)
}
