"""Organisers, judges and players do anything in any order, and the event stays sound.

CARDSITE_TEST_EVENTS sets how many events are run.
"""

import os
from collections import Counter, defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import count
from random import Random

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from decks.formats.models import Format
from foundation.accounts.models import User
from foundation.audit.models import AuditEntry
from foundation.errors import Refused
from foundation.files.text import Source
from tests.tournaments.running import guest, placings
from tournaments.events import (
    attendance,
    editing,
    entries,
    exports,
    importing,
    judging,
    organisations,
    penalties,
    results,
    rounds,
    scores,
    services,
    teams,
)
from tournaments.events.entrants import Entrant
from tournaments.events.models import Board, Call, Entry, Event, Match, Penalty, Report, Round, Score, Seat
from tournaments.events.standings import standings_of

TABLES = (Event, Entry, Seat, Round, Match, Board, Report, Call, Penalty)
KINDS = [{}, {}, {"teams": "tag"}, {"teams": "seats", "team_size": 2}, {"teams": "seats", "team_size": 3}]
SETTINGS = st.fixed_dictionaries(
    {
        "structure": st.sampled_from(Event.Structure.values),
        "cut": st.sampled_from(Event.Cut.values),
        "cut_size": st.none() | st.integers(2, 6),
        "best_of": st.sampled_from([1, 3]),
        "cut_best_of": st.sampled_from([1, 3]),
        "at_time": st.sampled_from(Event.AtTime.values),
        "tiebreaks": st.sampled_from(Event.Tiebreaks.values),
        "missed_rounds": st.sampled_from(Event.Missed.values),
        "needs_confirming": st.booleans(),
        "cap": st.sampled_from([None, None, 5]),
    }
)


class Actions:
    """Each public method is something that somebody may try."""

    def __init__(self, event, organiser, judge):
        self.code, self.organiser, self.judge = event.code, organiser, judge
        self.names = (f"N{number}" for number in count())
        self.outcomes = Counter()

    @property
    def event(self):
        return Event.objects.get(code=self.code)

    def _try(self, service, **arguments):
        before = _everything()
        try:
            answer = service(**{"by": self.organiser} | arguments)
        except (Refused, PermissionDenied):
            assert _everything() == before, f"{service.__name__} was refused, but changed something."
            return None
        self.outcomes[service.__name__] += 1
        return answer

    def _on(self, chance, service, name, rows, /, **arguments):
        if rows := list(rows):
            self._try(service, **{name: chance.choice(rows)}, **arguments)

    def _on_entry(self, chance, service, **arguments):
        self._on(chance, service, "entry", self.event.entries.all(), **arguments)

    def _seats(self):
        return list(Seat.objects.filter(entry__event__code=self.code))

    def _matches(self):
        return Match.objects.filter(round__event__code=self.code)

    def _report(self, chance, match, *, by_player=False, **options):
        boards = list(match.boards.all()) if match.event.teams == "seats" else []
        board = chance.choice(boards if by_player else [None, None, *boards]) if boards else None
        score = chance.choice([*scores.usual_scores(match, board) * 3, Score(3, 3), scores.DOUBLE_LOSS])
        by = guest(*chance.choice(match.entries).members) if by_player else self.judge
        wins, number = {match.a_id: score.a, match.b_id: score.b}, board.number if board else 0
        said = {"wins": wins, "draws": score.draws, "double_loss": score.double_loss, "board": number}
        self._try(results.report_result, match=match, by=by, **said, **options)

    def enter(self, chance, many=1):
        event = self.event
        sizes = [event.team_size + chance.choice([0, event.substitutes]) for _ in range(many)]
        entrants = [Entrant(tuple(next(self.names) for _ in range(size))) for size in sizes]
        self._try(entries.add_entrants, event=event, entrants=entrants)

    def sign_up(self, chance):
        self._try(entries.sign_up, event=self.event, name=next(self.names), team=next(self.names), by=guest())

    def pair(self, chance):
        options = {"preview": chance.random() < 0.3, "begin_cut": chance.random() < 0.3, "confirmed": True}
        if round_ := self._try(rounds.pair_next_round, event=self.event, **options):
            _assert_everybody_is_paired(round_)

    def pair_fixtures(self, chance):
        dues = [timezone.now() + timedelta(weeks=week, days=-3) for week in range(12)]
        self._try(rounds.pair_fixtures, event=self.event, dues=dues, confirmed=True)

    def play_on(self, chance):
        self._try(rounds.publish_round, event=self.event)
        for pk in self._matches().undecided().values_list("pk", flat=True):
            if match := self._matches().filter(pk=pk).first():
                self._report(chance, match)
        self.pair(chance)

    def player_reports(self, chance):
        if matches := list(self._matches().undecided() or self._matches()):
            match = chance.choice(matches)
            for _ in range(chance.randint(1, 4)):
                self._report(chance, match, by_player=True)

    def correct(self, chance):
        if matches := list(self._matches()):
            self._report(chance, chance.choice(matches), correct=True, confirmed=chance.random() < 0.8)

    def clear(self, chance):
        options = {"board": chance.choice([0, 0, 0, 1]), "confirmed": chance.random() < 0.8}
        self._on(chance, results.clear_result, "match", self._matches(), **options)

    def accept_reports(self, chance):
        self._try(results.accept_reports, event=self.event, by=self.judge)

    def attend_a_table(self, chance):
        service = chance.choice([judging.call_judge, judging.answer_calls])
        self._on(chance, service, "match", self._matches(), by=self.judge)

    def clock(self, chance):
        self._try(rounds.set_clock, event=self.event, running=chance.random() < 0.5)

    def undo(self, chance):
        self._try(rounds.undo_round, event=self.event, confirmed=chance.random() < 0.7)

    def pair_by_hand(self, chance):
        if field := list(self.event.entries.all()):
            self._try(
                editing.pair_by_hand,
                event=self.event,
                a=chance.choice(field),
                b=chance.choice([*field, None]),
            )

    def leave(self, chance):
        self._on_entry(chance, chance.choice([attendance.drop, attendance.drop, attendance.mark_no_show]))

    def admit(self, chance):
        self._on(chance, attendance.admit, "entry", self.event.entries.exclude(status="entered"))

    def change_entry(self, chance):
        detail = chance.choice(["earned_byes", "fixed_table", "seeding"])
        self._on_entry(chance, attendance.change_entry, **{detail: chance.randint(1, 3)})

    def change_event(self, chance):
        name, values = chance.choice(
            [
                ("tiebreaks", Event.Tiebreaks.values),
                ("cut", Event.Cut.values),
                ("cut_size", [2, 3, 8]),
                ("cap", [3, 9]),
            ]
        )
        self._try(services.change_event, event=self.event, **{name: chance.choice(values)})

    def change_a_team(self, chance):
        if chance.random() < 0.5:
            self._on(chance, teams.remove_member, "seat", self._seats())
        else:
            self._on_entry(chance, teams.add_member, name=next(self.names))

    def set_lineup(self, chance):
        if seats := self._seats():
            entry = chance.choice(seats).entry
            order = chance.sample([each.pk for each in entry.members], len(entry.members))
            self._try(teams.set_lineup, entry=entry, seats=order[: entry.event.team_size])

    def penalise(self, chance):
        if seats := self._seats():
            seat = chance.choice(seats)
            match = chance.choice([None, chance.choice([None, *self._matches().of(seat.entry)])])
            kind = chance.choice([*Penalty.Kind.values, *Penalty.LOSSES])
            options = {"match": match, "confirmed": chance.random() < 0.8, "by": self.judge}
            self._try(penalties.give_penalty, seat=seat, kind=kind, reason="Late", **options)

    def withdraw_a_penalty(self, chance):
        self._on(chance, penalties.withdraw_penalty, "penalty", Penalty.objects.all(), confirmed=True)

    def finish(self, chance):
        self._try(services.finish_event, event=self.event)
        if self.event.state == "finished":
            self._assert_it_imports_again(chance)
            self.correct(chance)
            self._try(services.reopen_event, event=self.event)

    def _assert_it_imports_again(self, chance):
        event, name = self.event, chance.choice(["results.csv", "event.json"])
        played = {each.name for match in self._matches() for each in match.entries}
        same = {
            key: getattr(event, key) for key in ("name", "date", "format", "tiebreaks", "teams", "team_size")
        }
        if len(played) > 1:
            with transaction.atomic():
                source = Source(name, exports.FILES[name](event).encode())
                copy = importing.import_event(source=source, by=self.organiser, **same)
                assert placings(copy) == [name for name in placings(event) if name in played]
                transaction.set_rollback(True)


ACTIONS = [
    *(name for name in vars(Actions) if not name.startswith("_") and name != "event"),
    *["play_on"] * 7,
]


def _everything():
    return [list(table.objects.order_by("pk").values_list()) for table in TABLES], AuditEntry.objects.count()


def _recount(event):
    """Each entry's (opponent, games won, lost and drawn, match points) before the cut, from the rows."""
    cards = defaultdict(list)
    for m in Match.objects.filter(round__event=event, round__is_cut=False, round__is_preview=False).exclude(
        source=""
    ):
        for own, other, won, lost in (
            (m.a_id, m.b_id, m.wins_a, m.wins_b),
            (m.b_id, m.a_id, m.wins_b, m.wins_a),
        ):
            cards[own].append(
                (other, won, lost, m.draws, 0 if m.double_loss or won < lost else 3 if won > lost else 1)
            )
    return cards


def _assert_everybody_is_paired(round_):
    event = round_.event
    if not round_.is_cut:
        earlier = Match.objects.filter(round__event=event, round__number__lt=round_.number)
        losses = Counter(
            e.pk
            for m in earlier
            for e in m.entries
            if m.double_loss or (m.wins_a != m.wins_b and e != m.winner)
        )
        due = {e.pk for e in event.entries.playing() if event.structure != "two-losses" or losses[e.pk] < 2}
        paired = {each.pk for match in round_.matches.all() for each in match.entries}
        sitting_out = event.entries.exclude(rotation=None).count() % 2
        assert paired <= due
        assert len(due - paired) <= sitting_out


class Running(RuleBasedStateMachine):
    outcomes = Counter()

    def __init__(self):
        super().__init__()
        self.world = transaction.atomic()
        self.world.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.world.__exit__(None, None, None)

    @initialize(chosen=SETTINGS, seed=st.integers())
    def create(self, chosen, seed):
        # Hypothesis favours the first of everything and repeats itself, so a generator picks the actions.
        chance = self.chance = Random(f"{seed} {chosen}")
        organiser, judge, kind = (
            User.objects.get(username="organiser"),
            User.objects.get(username="judge"),
            chance.choice(KINDS),
        )
        format_ = Format.objects.named("vanguard-tag" if kind.get("teams") == "tag" else "vanguard-classic")
        event = services.create_event(
            name="Cup", format=format_, date=date(2026, 1, 2), substitutes=1, by=organiser, **chosen, **kind
        )
        Event.objects.update(seed=str(chance.random()))
        organisations.set_role(organisation=event.organisation, username="judge", role="judge", by=organiser)
        self.actions = Actions(event, organiser, judge)
        self.actions.outcomes = self.outcomes
        self.actions.enter(chance, many=chance.randint(2, 9))
        if chance.random() < 0.4:
            self.actions.pair_fixtures(chance)

    @rule()
    def act(self):
        getattr(self.actions, self.chance.choice(ACTIONS))(self.chance)

    @invariant()
    def rounds_are_whole(self):
        event = self.actions.event
        played = list(event.rounds.prefetch_related("matches"))
        assert [each.number for each in played] == list(range(1, len(played) + 1))
        assert (event.state == "open") == (not played)
        assert not any(each.is_preview for each in played[:-1])
        for round_ in played:
            sides = [pk for match in round_.matches.all() for pk in (match.a_id, match.b_id) if pk]
            assert 0 < len(sides) == len(set(sides))
            assert all((match.table is None) == (match.b_id is None) for match in round_.matches.all())
            assert all(
                match.source for match in round_.matches.all() if not match.b_id or event.state == "finished"
            )

    @invariant()
    def a_preview_holds_everybody_who_is_still_in(self):
        for preview in self.actions.event.rounds.filter(is_preview=True):
            _assert_everybody_is_paired(preview)

    @invariant()
    def a_round_robin_has_no_rematch(self):
        pairs = Match.objects.filter(why="rotation").values_list("a", "b")
        assert len(set(map(frozenset, pairs))) == len(pairs)

    @invariant()
    def a_seat_has_one_player(self):
        taken = Seat.objects.exclude(number=None).values_list("entry", "number")
        assert len(set(taken)) == len(taken)

    @invariant()
    def standings_equal_a_recount(self):
        event = self.actions.event
        cards, by_the_game = _recount(event), event.tiebreaks == "sos"

        def points(pk):
            return sum(3 * won + drawn if by_the_game else each for _, won, _, drawn, each in cards[pk])

        def rate(pk):
            a_round = Fraction(points(pk), len(cards[pk]))
            return a_round if by_the_game else max(a_round / 3, Fraction(1, 3))

        merits = []
        for row in standings_of(event):
            pk = row.entry.pk
            met = [rate(each[0]) for each in cards[pk] if each[0]]
            score = sum(each[-1] == 3 for each in cards[pk]) if event.tiebreaks == "wins" else points(pk)
            assert (row.standing.score, row.standing.tiebreaks[0]) == (
                score,
                Fraction(sum(met), len(met) or 1),
            )
            merits.append((row.entry.status != "disqualified", score, row.standing.tiebreaks))
        assert merits == sorted(merits, reverse=True)

    @invariant()
    def the_bracket_is_never_stale(self):
        """Nobody plays on with a match undecided or no life left, and none is lost between the rounds."""
        event = self.actions.event
        lives = dict.fromkeys(event.entries.exclude(cut_seed=None).values_list("pk", flat=True), event.lives)
        assert bool(lives) == event.rounds.filter(is_cut=True).exists()
        busy = set()
        for match in Match.objects.filter(round__is_cut=True):
            sides = {match.a_id, match.b_id}
            assert all(lives[pk] > 0 and pk not in busy for pk in sides)
            assert lives[match.a_id] == lives[match.b_id] or match.node == "F1"
            if match.source:
                assert match.wins_a != match.wins_b
                lives[match.b_id if match.wins_a > match.wins_b else match.a_id] -= 1
            else:
                busy |= sides
        if lives and event.state == "finished":
            assert sum(map(bool, lives.values())) == 1


def test_any_actions_leave_the_event_sound(cast):
    examples = int(os.environ.get("CARDSITE_TEST_EVENTS", 12))
    chosen = settings(
        max_examples=examples,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(Running, settings=chosen)
    print(Running.outcomes.total(), "actions went through:", dict(Running.outcomes))
    assert Running.outcomes["pair_next_round"] >= examples
