"""What the editor has open. It is all in the page's address, so a reload loses none of it."""

from typing import Final, NamedTuple, Self
from urllib.parse import urlencode

from django.http import QueryDict

from decks.games.layouts import Place
from foundation.errors import Refused
from tournaments.disputes.editor.drafts import Draft
from tournaments.disputes.editor.edits import Edit, Play, Put, Reveal, StartAgain, TakeBack

TABLE: Final = "table"
PLAY: Final = "play"


class Focus(NamedTuple):
    step: str = ""
    seat: int | None = None
    place: str = ""
    q: str = ""  # a search of the library
    verb: str = ""  # of the play that is being composed
    source: str = ""  # what it is made with
    event: str = ""  # whose unknown card is being named

    @classmethod
    def read(cls, query: QueryDict, draft: Draft) -> Self:
        """With nothing asked for, it opens the first place that must be filled."""
        words = [query.get(name, "")[:500] for name in ("place", "q", "verb", "source", "event")]
        seat = next((seat for seat in draft.seats if query.get("seat") == str(seat)), None)
        if not query and (gaps := draft.gaps()):
            return cls(TABLE, gaps[0][0], gaps[0][1].key)
        return cls(PLAY if query.get("step") == PLAY else TABLE, seat, *words)

    def _given(self) -> list[tuple[str, object]]:
        return [(name, value) for name, value in self._asdict().items() if value not in ("", None)]

    @property
    def query(self) -> str:
        return "?" + urlencode(self._given())

    @property
    def beside_the_search(self) -> list[tuple[str, object]]:
        return self._replace(q="")._given()

    def place_in(self, draft: Draft) -> Place | None:
        try:
            return None if self.seat is None else draft.place(self.seat, self.place)
        except Refused:
            return None

    def after(self, edit: Edit, draft: Draft) -> "Focus":
        """A card that fills a place leads on to the next empty one, which saves a tap for each."""
        if isinstance(edit, Play | Reveal | TakeBack | StartAgain):
            return Focus(self.step)
        if not isinstance(edit, Put):
            return self
        place = self.place_in(draft)
        return self.onward(draft) if place and place.holds_one else self._replace(q="")

    def onward(self, draft: Draft) -> "Focus":
        """The side's next empty slot, or else the next one that any side must fill."""
        assert self.seat is not None
        side = draft.side(self.seat)
        slots = draft.layout.slots(side)
        keys = [slot.key for slot in slots]
        if self.place not in keys:
            return self._replace(q="")
        empty = [(self.seat, slot) for slot in slots[keys.index(self.place) + 1 :] if not slot.read(side)]
        ahead = [Focus(TABLE, seat, slot.key) for seat, slot in (*empty, *draft.gaps())]
        return next((each for each in ahead if each[:3] != self[:3]), Focus(TABLE))
