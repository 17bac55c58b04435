"""The sentences of one ability as its effects. An "if", a "may" or an outcome reaches to the full stop."""

from itertools import groupby, pairwise

from msgspec import structs

from engine.core.reading.grammar import Unfit
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.reader import drafts as d
from engine.farmilliar.reader.deeds import NO_NESTING, cost_of, effect_of
from engine.farmilliar.reader.references import References

_ALL_PIPS = range(1, t.DIE_FACES + 1)


class Effects:
    def __init__(self, refs: References) -> None:
        self.refs = refs
        self.effects: list[t.Effect] = []
        self.spoken_for: list[d.Side | int] = []  # the outcomes so far of the last coin or die

    def add_sentence(self, runs: tuple[d.Run, ...]) -> None:
        for before, run in pairwise(runs):
            if before.leads and not isinstance(run.leads[0], d.Side | d.Pips | d.Otherwise | d.IfYouDo):
                raise Unfit(NO_NESTING)
        for run in runs:
            self._add_run(run.leads, run.deeds)

    def _add_run(self, leads: tuple[d.Lead, ...], deeds: d.Deeds) -> None:
        match leads:
            case ():
                for deed in deeds:
                    self._add_deed(deed)
            case (d.Provided(is_lasting=True),):
                raise Unfit("“While” and “during” are for abilities that are always on. Say “if” or “when”.")
            case (d.Provided() as proviso,):
                condition, branch = self.refs.condition(proviso.condition), self._branch(deeds)
                self.refs.require_anchored(proviso, (e.target for e in branch if isinstance(e, t.Targeted)))
                self.effects.append(t.If(condition, branch))
            case (d.Wish(),):
                self.effects.append(t.May(self._branch(deeds)))
            case (d.Wish(), d.Price(cost=cost)):
                with self.refs.branch():
                    paid = cost_of(cost, self.refs)
                self.effects.append(self._offer(paid, deeds))
            case (d.Price(),):
                raise Unfit(
                    "If you can refuse to pay, begin with “you may”. If not, join the two with “then”."
                )
            case (d.IfYouDo(),):
                self._add_reward(deeds)
            case (d.Side() | d.Pips() | d.Otherwise() as outcome,):
                self._add_outcome(outcome, self._branch(deeds))
            case _:
                raise Unfit(NO_NESTING)

    def _add_deed(self, deed: d.Deed) -> None:
        if isinstance(deed, d.Chance):
            self.effects.append(t.Flip(()) if deed.of == "coin" else t.Roll(()))
            self.spoken_for = []
        elif isinstance(deed, d.ByTheDie):
            if self.effects[-1:] != [t.Roll(())]:
                raise Unfit("“That much” must come straight after “roll a die”.")
            with self.refs.branch():
                effect = effect_of(deed.effect, self.refs)
            field = "count" if isinstance(effect, t.Draw) else "amount"
            for pips in _ALL_PIPS:
                self._add_outcome(d.Pips((pips,)), (structs.replace(effect, **{field: pips}),))
        elif not isinstance(deed, d.Nothing):
            self.effects.append(effect_of(deed, self.refs))

    def _branch(self, deeds: d.Deeds) -> t.Branch:
        with self.refs.branch():
            return tuple(effect_of(deed, self.refs) for deed in deeds if not isinstance(deed, d.Nothing))

    def _offer(self, cost: t.Cost, reward: d.Deeds) -> t.May:
        with self.refs.branch():
            self.refs.note_paid(cost)
            return t.May(self._branch(reward), cost)

    def _add_reward(self, deeds: d.Deeds) -> None:
        match self.effects[-1:]:
            case [t.May(effects=(cost,), cost=None)] if isinstance(cost, t.Cost):
                self.effects[-1] = self._offer(cost, deeds)
            case _:
                raise Unfit("“If you do” must follow an offer to pay, such as “You may discard a card”.")

    def _add_outcome(self, outcome: d.Side | d.Pips | d.Otherwise, branch: t.Branch) -> None:
        match self.effects[-1] if self.effects else None, outcome:
            case t.If(otherwise=()) as last, d.Otherwise():
                self.effects[-1] = structs.replace(last, otherwise=branch)
            case t.Flip(), d.Otherwise() if self.spoken_for:
                self._add_outcome(d.Side(d.Side(True) not in self.spoken_for), branch)
            case t.Flip() as last, d.Side() as side:
                self._speak_for([side])
                self.effects[-1] = t.Flip(branch, last.tails) if side.is_heads else t.Flip(last.heads, branch)
            case t.Roll(), d.Otherwise() if 0 < len(self.spoken_for) < t.DIE_FACES:
                self._add_outcome(d.Pips(tuple(p for p in _ALL_PIPS if p not in self.spoken_for)), branch)
            case t.Roll() as last, d.Pips(shown=shown):
                if not shown or not set(shown) <= set(_ALL_PIPS):
                    raise Unfit(f"The die shows 1 to {t.DIE_FACES}. Give the lower number first.")
                self._speak_for([*shown])
                results = (t.Result(low, high, branch) for low, high in _stretches(shown) if branch)
                self.effects[-1] = t.Roll((*last.results, *results))
            case _:
                raise Unfit("An outcome must come straight after its “flip a coin”, “roll a die” or “if”.")

    def _speak_for(self, outcomes: list[d.Side | int]) -> None:
        self.spoken_for += outcomes
        if len(set(self.spoken_for)) < len(self.spoken_for):
            raise Unfit("Each side of the coin and each number of the die may have one outcome.")


def _stretches(pips: tuple[int, ...]) -> list[tuple[int, int]]:
    runs = (
        [pip for _, pip in run] for _, run in groupby(enumerate(sorted(pips)), lambda each: each[1] - each[0])
    )
    return [(run[0], run[-1]) for run in runs]
