"""What the lab reports, against what the games themselves show."""

import re
from collections import Counter

import pytest
from msgspec import structs

from benchmarks.starters import seated
from decks.builder.services import delete_deck
from decks.games.registry import GAMES
from engine.bots.batches import GAMES_A_BATCH
from engine.bots.players import BOTS
from engine.bots.runs import Run
from engine.core.messages import Event, Outcome
from engine.core.replay import game_after
from engine.rulesets import RULE_SETS
from foundation.jobs.models import Job
from foundation.jobs.runner import Attempt
from tests.data import TD01, card_row, import_rows
from tests.tournaments.lab.studying import STARTERS, in_parts_of, report_of, rewrite, started, studied
from tests.tournaments.simulations.bots import work
from tournaments.lab import services
from tournaments.lab.limits import PACES
from tournaments.lab.plans import defeat_in, read_plan
from tournaments.lab.reports import Summary
from tournaments.lab.tallies import Tally

BUDDY, OTHER_BUDDY = STARTERS["buddyfight"][:2]
RULES = [("vanguard", "vanguard"), ("vanguard", "vanguard-tag"), ("buddyfight",) * 2, ("farmilliar",) * 2]


def one_turn():
    Attempt.claim(Job.objects.waiting_on("bulk").first().pk).run()


def test_every_bot_is_on_offer():
    assert PACES.keys() == GAMES_A_BATCH.keys() == BOTS.keys()


@pytest.mark.parametrize(("game", "rules"), RULES)
def test_a_deck_against_itself_wins_half_within_the_interval(cast, game, rules):
    deck = STARTERS[game][0]
    overall = studied(deck, cast.player, against=deck, rules=rules, games=200).revisions[0].overall
    low, high = overall.rate.interval
    assert low < 0.5 < high < low + 0.15
    assert overall.rate.decided + overall.draws == overall.games == 200
    assert {each.words for each in overall.lost_by} <= set(GAMES[game].defeats.values())


@pytest.mark.parametrize("games", [1, 3])
def test_an_odd_number_of_games_still_goes_first_in_half_of_them(cast, games):
    tally = studied(BUDDY, cast.player, games=games).revisions[0].overall.tally
    assert sum(tally.counts[f"{result} first"] for result in ("won", "lost", "drawn")) == tally.games / 2


def test_the_strong_bot_plays_a_game_at_a_turn(cast):
    study = started(BUDDY, cast.player, against=OTHER_BUDDY, bot="strong")
    one_turn()
    assert report_of(study).study.played == study.samples.count() == 1


def test_the_figures_are_those_of_the_games(cast):
    report = studied(BUDDY, cast.player, against=OTHER_BUDDY, games=40)
    run = read_plan("buddyfight", report.study.plan).run_of((0, 1))
    ends = [game_after(RULE_SETS["buddyfight"], run.play(index).record) for index in range(40)]
    wins = [end.outcome.winner == 0 for end in ends]
    losses = Counter(
        "No life left" if end.state.players[0].deck else "Empty deck"
        for end in ends
        if end.outcome.winner == 1
    )
    overall = report.revisions[0].overall
    assert (overall.first.wins, overall.second.wins) == (sum(wins[::2]), sum(wins[1::2]))
    assert (overall.first.decided, overall.second.decided) == (20, 20)
    assert {(x.words, x.rule): x.games for x in overall.lost_by} == {(k, "B3"): n for k, n in losses.items()}
    assert overall.lengths == Counter(end.state.turn for end in ends)
    for sample in report.study.samples.all():
        assert sample.game.record == run.play(sample.shuffle).record
        assert (sample.result == "won", sample.start == "first") == (
            wins[sample.shuffle],
            sample.shuffle % 2 == 0,
        )


@pytest.mark.parametrize(
    ("rules", "rule", "log", "words"),
    [
        ("vanguard-tag", "T4", ["turn", "deck-out"], "A partner's empty deck"),
        ("vanguard-tag", "T4", ["turn", "damage"], "Ninth damage of the team"),
        ("buddyfight", "B3", ["turn", "win"], "An ability that wins the game"),
        ("buddyfight", "B3", ["deck-out", "turn"], "No life left"),
    ],
)
def test_the_log_tells_apart_defeats_under_one_rule(rules, rule, log, words):
    record = Run(rules, seated(rules, 0, 1), ("random", "random"), "seed").play(0).record
    ended = structs.replace(
        record, events=tuple(Event(0, kind) for kind in log), outcome=Outcome("win", 0, rule)
    )
    assert GAMES[rules.removesuffix("-tag")].defeats[defeat_in(ended)] == words


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_defeat_cites_a_rule_of_the_rulebook(game):
    assert {key.partition(":")[0] for key in game.defeats} <= game.rulebook.rules.keys()


def test_draws_count_for_neither_side_and_a_long_game_squeezes_no_chart():
    tally = Tally()
    for result, turns in [("won", 8)] * 150 + [("lost", 10)] * 50 + [("drawn", 90), ("unfinished", 900)]:
        tally.count_game(result, "first", turns, "")
    summary = Summary("Deck", tally, GAMES["vanguard"])
    assert (summary.games, summary.rate.share, summary.draws, summary.unfinished) == (202, 0.75, 1, 1)
    assert summary.length_bars == [("8", 150), ("9", 0), ("10–90", 51)]


def test_the_field_plays_itself_for_a_table_of_every_matchup(cast):
    report = studied(STARTERS["vanguard"][0], cast.player, round_robin=True)
    assert (report.study.played, report.revisions[0].overall.games) == (10 * 2, 4 * 2)
    for one, row in enumerate(report.table):
        for other, rate in enumerate(row.rates):
            assert rate is None if one == other else rate == report.table[other].rates[one][::-1]
    assert (len(report.table), studied(BUDDY, cast.player).table) == (5, [])


def test_the_same_seed_gives_the_same_result_however_it_is_split(cast, monkeypatch):
    def result(part, seed="seed"):
        in_parts_of(part, monkeypatch)
        study = started(BUDDY, cast.player, games=6, seed=seed)
        one_turn()
        while waiting := list(Job.objects.waiting_on("bulk").values_list("pk", flat=True)):
            for attempt in reversed([Attempt.claim(pk) for pk in waiting]):  # as workers without number would
                attempt.run()
        study = report_of(study).study
        return study.counts, [(each.sort, each.game.document) for each in study.samples.all()]

    assert result(1000) == result(1) == result(5) != result(1000, seed="another")


def test_a_study_shows_its_games_so_far_and_keeps_them_when_stopped(cast, deck, monkeypatch):
    in_parts_of(8, monkeypatch)
    study = started(deck, cast.player, games=100)
    one_turn()
    assert [each.games for each in report_of(study).revisions[0].opponents] == [2] * 4
    assert (study.job.percent, study.job.note) == (2, "8 of 400 games")
    services.stop_study(study=study, by=cast.player)
    work()
    assert (report_of(study).study.played, study.job.state) == (8, "cancelled")


def test_a_study_plays_the_deck_as_it_was_when_asked_for_and_outlasts_it(cast, deck, as_user):
    expected = studied(deck, cast.player).study.counts
    study, client = started(deck, cast.player), as_user(cast.player)
    rewrite(deck, "1 Wingal")
    assert deck.get_absolute_url() in client.get(study.get_absolute_url()).text
    delete_deck(deck=deck, by=cast.player)
    work()
    assert report_of(study).study.counts == expected
    assert study.subject not in client.get(study.get_absolute_url()).text  # no link leads nowhere


@pytest.fixture
def spoilt(deck):
    """Revision 2 has feeble grade 3s in place of the grade 1s, so it can hardly ride."""
    ones = [line for line in deck.contents().lines if line.card.facts["grade"] == 1]
    import_rows(
        *(card_row(f"Dud {n}", f"BT01/09{n}EN", grade=3, power=3000, shield=0) for n in range(len(ones)))
    )
    text = TD01
    for n, line in enumerate(ones[1:]):
        text = re.sub(rf"\S+ {re.escape(line.name)}$", f"Dud {n}", text, flags=re.M)
    rewrite(deck, text)
    return deck


def test_a_deck_made_worse_on_purpose_is_reported_as_worse(cast, spoilt, as_user):
    report = studied(spoilt, cast.player, before=1, bot="standard", games=12)
    before, after = (each.overall.rate for each in report.revisions)
    test = report.comparison
    assert (test.verdict, test.pairs, test.gained - test.lost) == ("worse", 48, after.wins - before.wins)
    assert "The change makes the deck worse" in as_user(cast.player).get(report.study.get_absolute_url()).text
    undone = studied(spoilt, cast.player, before=2, after=1, bot="standard", games=12).comparison
    assert (undone.verdict, undone.gained, undone.lost) == ("better", test.lost, test.gained)


@pytest.mark.parametrize("rules", ["vanguard", "vanguard-tag"])
def test_identical_revisions_are_never_called_different(cast, deck, rules):
    rewrite(deck, "\n".join(reversed(TD01.splitlines())))
    report = studied(deck, cast.player, before=1, rules=rules, games=5)
    assert (report.comparison, report.comparison.verdict, report.study.changes) == ((20, 0, 0), "same", [])


def test_revisions_are_dealt_alike_but_for_the_change(cast, spoilt):
    samples = list(studied(spoilt, cast.player, before=1, games=1).study.samples.all())
    for pair in zip(samples[::2], samples[1::2], strict=True):
        games = [game_after(RULE_SETS["vanguard"], each.game.record, 1) for each in pair]
        before, after = ([card.key for card in game.state.players[0].deck] for game in games)
        changed = [new for old, new in zip(before, after, strict=True) if old != new]
        assert changed == [key for key in after if key.startswith("Dud")] != []


def test_there_is_no_verdict_before_the_end_nor_after_a_stop(cast, spoilt, as_user, monkeypatch):
    in_parts_of(8, monkeypatch)
    study, client = started(spoilt, cast.player, before=1, games=50), as_user(cast.player)

    def verdicts():
        page, answer = (
            client.get(study.get_absolute_url()),
            client.get(f"/api/v1/studies/{study.code}/").json(),
        )
        return (
            answer["study"]["played"],
            answer["comparison"],
            "No verdict" in page.text,
            "McNemar" in page.text,
        )

    one_turn()
    assert verdicts() == (8, None, True, False)
    client.post(f"/lab/{study.code}/stop/")
    work()
    assert verdicts() == (8, None, True, False)


def crashing_in(indexes, monkeypatch):
    play = Run.play
    monkeypatch.setattr(Run, "play", lambda run, index: 1 / 0 if index in indexes else play(run, index))


def test_a_crash_costs_one_shuffle_of_both_revisions_and_is_shown(cast, deck, as_user, monkeypatch):
    crashing_in({1}, monkeypatch)
    report = studied(deck, cast.player, against=STARTERS["vanguard"][1], before=1, games=4)
    study = report.study
    assert (study.is_complete, study.crashed, report.comparison.pairs) == (True, 2, 3)
    assert "crashed in 2 games" in as_user(cast.player).get(study.get_absolute_url()).text


@pytest.mark.parametrize(("games", "state"), [(3, "done"), (4, "failed")])
def test_a_study_of_nothing_but_crashes_gives_no_verdict(cast, deck, as_user, monkeypatch, games, state):
    crashing_in(range(games), monkeypatch)
    report = studied(deck, cast.player, against=STARTERS["vanguard"][1], before=1, games=games)
    assert (report.study.job.state, report.comparison) == (state, None)
    for address in (report.study.get_absolute_url(), f"/api/v1/studies/{report.study.code}/"):
        assert as_user(cast.player).get(address).status_code == 200
