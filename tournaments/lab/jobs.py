"""The job that plays a study, on as many workers as there are."""

from functools import cached_property
from math import ceil
from typing import Any

from engine.bots.batches import GAMES_A_BATCH
from foundation.errors import Refused
from foundation.jobs.splitting import SplitKind
from tournaments.lab.models import Sample, Study
from tournaments.lab.plans import Batch, Game, Plan, read_plan
from tournaments.play.models import GamePlayer, PlayedGame
from tournaments.play.services import store_game


class PlayStudy(SplitKind[Batch]):
    name = "lab.study"
    result_template = "lab/job_result.html"
    if_cut_short = "The games so far stand."

    def count_parts(self) -> int:
        return ceil(self._plan.shuffles / self._part_size)

    def compute_part(self, part: int) -> Batch:
        return Batch(self._plan, range(self._plan.shuffles)[part * self._part_size :][: self._part_size])

    def store_part(self, computed: Batch) -> str:
        study = self._study()
        for matchup, tally in computed.tallies.items():
            study.add(matchup, tally)
        study.save(update_fields=["counts", "played"])
        kept = {sample.sort: sample for sample in study.samples.all()}
        for sort, game in computed.samples.items():
            if sort not in kept or game.shuffle < kept[sort].shuffle:
                _keep(kept.get(sort) or Sample(study=study, sort=sort), game)
        return f"{study.played:,} of {study.games:,} games"

    def conclude(self) -> object:
        study = self._study()
        return {"study": study.code, "games": study.played}

    @cached_property
    def _plan(self) -> Plan[Any]:
        study = self._study()
        return read_plan(study.rules, study.plan)

    @property
    def _part_size(self) -> int:
        """In shuffles. It was fixed when the study began, as the parts are counted by it."""
        return int(self.job.arguments["part_size"])

    def _study(self) -> Study:
        if study := Study.objects.filter(job=self.whole_id).defer("plan").first():
            return study
        raise Refused("The study has been removed.")


def part_size_of(plan: Plan[Any]) -> int:
    return max(1, GAMES_A_BATCH[plan.bot] // (plan.revisions * len(plan.sides[0])))


def _keep(sample: Sample, game: Game) -> None:
    """Every seat is the asker's, who may therefore see every hand."""
    study, stored = sample.study, sample.game if sample.pk else PlayedGame(origin=PlayedGame.Origin.LAB)
    names = [deck.name for deck in game.record.decks]
    players = [
        GamePlayer(
            number=seat,
            name=f"{name} (seat {seat + 1})" if names.count(name) > 1 else name,
            user_id=study.user_id,
            link=study.link,
            bot=study.bot,
        )
        for seat, name in enumerate(names)
    ]
    sample.game = store_game(stored, game.record, players)
    sample.shuffle, (sample.side, sample.opponent) = game.shuffle, game.matchup
    sample.result, sample.start, sample.defeat = game.result, game.start, game.defeat
    sample.save()
