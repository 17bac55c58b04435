"""What a game remembers of cards and abilities. None of it ever changes, so clones share it."""

from collections.abc import Mapping

from msgspec import Struct, structs

from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Card


class Ref(Struct, frozen=True, eq=False, gc=False):
    """A card during one stay in a zone. Once it leaves, it is a new card and the Ref is stale (V26)."""

    card: Card
    stay: int
    place: str


class Context(Struct, frozen=True, eq=False, gc=False):
    """What "you" and each pointer mean to an ability, at one moment of it."""

    seat: int
    this: Ref
    number: int | None = None
    subject: tuple[Ref, ...] = ()
    that: tuple[Ref, ...] = ()
    it: tuple[Ref, ...] = ()
    looked: tuple[Ref, ...] = ()
    deeds: tuple[tuple[t.Deed, Ref], ...] = ()
    did: bool = False
    declared: str | None = None

    def affected(self, deed: t.Deed) -> tuple[Ref, ...]:
        return tuple(ref for done, ref in self.deeds if done == deed)

    def has_revealed(self, card: Card) -> bool:
        return any(deed == "revealed" and ref.card is card for deed, ref in self.deeds)

    def following(self, moved: Mapping[tuple[Card, int], Ref]) -> "Context":
        """An ability keeps hold of the cards that it moves. `moved` is by card and former stay."""

        def follow(ref: Ref) -> Ref:
            return moved.get((ref.card, ref.stay), ref)

        return structs.replace(
            self,
            this=follow(self.this),
            subject=tuple(map(follow, self.subject)),
            that=tuple(map(follow, self.that)),
            it=tuple(map(follow, self.it)),
            deeds=tuple((deed, follow(ref)) for deed, ref in self.deeds),
        )


class Fired(Struct, frozen=True, eq=False):
    """An AUTO waiting to resolve."""

    ability: t.Auto
    context: Context
    copy: int = 0
    secret: bool = False


class Given(Struct, frozen=True, eq=False):
    grant: t.Grant
    until: t.Duration
    source: Card | None = None


class Occurrence(Struct, frozen=True, eq=False):
    """One event. Each Ref has the place at which a `When` tests it, where the card may no longer be."""

    event: t.Happening
    seat: int
    subjects: tuple[Ref, ...] = ()  # what a Legion does is one event, which the mate takes as its own too
    others: tuple[Ref, ...] = ()
    origin: str = ""
    by: int | None = None  # the seat whose card's effect it was


class Want(Struct, frozen=True):
    """From `least` to `most` of `cards`. Without a `choice` it takes them all."""

    part: int  # which effect of a cost it belongs to
    cards: tuple[Card, ...]
    least: int
    most: int
    choice: t.Choose | None = None
