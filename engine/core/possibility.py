"""Whether a position is possible, for whoever is still setting it up."""

from contextlib import suppress
from itertools import islice

from engine.core.dealing import Dealer
from engine.core.errors import BadPosition, NotAutomated
from engine.core.game import AnyRules
from engine.core.lists import Fault
from engine.core.positions import AnyPosition, Library, faults_before_laying_out, pool_of


def faults_of(rules: AnyRules, position: AnyPosition, library: Library | None = None) -> tuple[Fault, ...]:
    """All that is wrong with its counts, or else the first thing that the game's own rules find.

    Those rules look no further than the first card that is not automated.
    """
    try:
        pool = pool_of(rules, position, library)
        if faults := faults_before_laying_out(rules, position, pool):
            return tuple(faults)
        with suppress(NotAutomated):
            dealer = Dealer(rules, position, pool)
            dealer.lay_out_blank()
            for deal in islice(dealer.rotations(), 1):  # the lists themselves may hold what no deck can
                dealer.lay_out(deal)
    except BadPosition as error:
        return (Fault(error.place, error.reason),)
    return ()
