"""The Farmilliars in play that words such as "that Farmilliar" could point back at."""

from typing import Literal, NamedTuple

from engine.farmilliar.abilities import trees as t


class Candidate(NamedTuple):
    origin: Literal["trigger", "foe", "choice"]
    whose: t.Whose


class Candidates(NamedTuple):
    latest: Candidate | None = None  # the one that `It` stands for
    rivals: tuple[Candidate, ...] = ()
    has_latest_left: bool = False

    def with_choice(self, choice: t.Choose) -> "Candidates":
        rivals = (*self.rivals, self.latest) if self.latest else self.rivals
        return Candidates(Candidate("choice", choice.among.whose) if choice.count == 1 else None, rivals)

    def with_foe(self, whose: t.Whose) -> "Candidates":
        return self._replace(rivals=(*self.rivals, Candidate("foe", whose)))

    def without(self, removed: t.Selector) -> "Candidates":
        if isinstance(removed, t.Foe):
            return self._replace(rivals=tuple(each for each in self.rivals if each.origin != "foe"))
        return Candidates(None, self.rivals, True) if isinstance(removed, t.It | t.Choose) else self
