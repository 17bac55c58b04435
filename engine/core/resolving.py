"""What a judge asks of a position: is it possible, are its moves legal, and what follows?"""

from msgspec import Struct

from engine.core.dealing import Dealer
from engine.core.doubts import Doubt, doubts_in
from engine.core.errors import NotAutomated
from engine.core.game import AnyRules
from engine.core.lists import Fault
from engine.core.messages import Outcome
from engine.core.positions import AnyPosition, Library, keys_named, pool_of
from engine.core.possibility import faults_of
from engine.core.walks import Walk, walk


class Resolution(Struct, frozen=True):
    faults: tuple[Fault, ...] = ()
    not_automated: tuple[str, ...] = ()  # of the cards that the board or a move names
    walk: Walk | None = None  # None if there are either
    doubts: tuple[Doubt, ...] = ()

    @property
    def is_legal(self) -> bool | None:
        """Of all its moves. A doubt about what follows the last does not touch that."""
        if self.walk is None:
            return None
        frames = self.walk.frames
        refused = next((number for number, frame in enumerate(frames) if frame.refusal), None)
        last_that_counts = len(frames) - 2 if refused is None else refused
        if any(doubt.frame <= last_that_counts or doubt.is_of_legality for doubt in self.doubts):
            return None
        return refused is None

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on, or where there is no verdict."""
        return self.walk.frames[-1].outcome if self.walk and not self.doubts else None


def resolve(rules: AnyRules, position: AnyPosition, library: Library | None = None) -> Resolution:
    """Raises Malformed only for a move that is badly written."""
    if faults := faults_of(rules, position, library):
        return Resolution(faults)
    pool = pool_of(rules, position, library)
    dealer = Dealer(rules, position, pool)
    involved = keys_named(rules, dealer.board, pool) | {move.card for move in position.actions if move.card}
    if manual := sorted(filter(pool.is_manual, involved)):
        return Resolution(not_automated=tuple(manual))
    try:
        walked = walk(rules, position, library)
        return Resolution(walk=walked, doubts=doubts_in(dealer, walked))
    except NotAutomated as error:  # their trees say more than the engine can play exactly
        return Resolution(not_automated=tuple(error.names))
