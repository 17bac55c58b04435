import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from decks.builder.services import delete_deck
from decks.formats.models import Format
from foundation.accounts.models import User
from foundation.errors import Conflict, Refused
from tests.data import TD01, card_row, import_rows, make_deck
from tests.tournaments.online.sitting import carry_on, challenge, format_of, fresh, lose, play, see, starter
from tests.tournaments.running import guest
from tournaments.online import challenges, limits, moves, pacing, scheduling
from tournaments.online.challenges import Other, join_table, leave_table, open_table, seat_bot
from tournaments.online.chat import say
from tournaments.online.models import Table
from tournaments.online.pulses import pulses_of
from tournaments.play.models import PlayedGame


def test_the_hash_is_shown_before_the_decks_are_known_and_play_begins_with_the_last_seat(cast, classic):
    table = challenge(cast.player)
    waiting = see(table, cast.outsider)
    assert (waiting.stage, waiting.view, waiting.names) == ("waiting", None, ["player", ""])
    join_table(table=table, deck=starter(classic), by=cast.opponent)
    playing = see(table, cast.opponent)
    assert (playing.stage, playing.seat) == ("playing", 1)
    assert playing.games[0].commitment == waiting.games[0].commitment


def test_visitors_play_by_their_links(classic):
    first = open_table(format=classic, deck=starter(classic), name=" Ann  B ", by=AnonymousUser())
    second = join_table(table=first.table, deck=starter(classic), by=AnonymousUser())
    assert see(first.table, guest(second)).names == ["Ann B", "Guest"]
    assert [see(first.table, who).seat for who in (guest(first), guest(second), guest())] == [0, 1, None]
    assert list(Table.objects.of(guest(second))) == [first.table]
    assert not Table.objects.of(guest()).exists()


def test_nobody_at_a_table_has_anothers_name(db):
    tag = format_of("vanguard-tag")
    table = open_table(format=tag, deck=starter(tag), by=AnonymousUser()).table
    for name in ("", "GUEST", "Guest 2"):
        join_table(table=table, deck=starter(tag), name=name, by=AnonymousUser())
    assert see(table, None).names == ["Guest", "Guest 2", "GUEST 3", "Guest 2 2"]


def test_joining_twice_takes_one_seat_and_a_full_table_takes_nobody(cast, classic):
    table = challenge(cast.player)
    assert join_table(table=table, deck=starter(classic), by=cast.player).number == 0
    for _ in range(2):
        assert join_table(table=table, deck=starter(classic), by=cast.opponent).number == 1
    with pytest.raises(Conflict, match="Every seat is taken"):
        join_table(table=table, deck=starter(classic), by=cast.outsider)


def test_seats_are_chosen_left_and_given_to_bots(cast):
    table, deck = challenge(cast.player, rule_set="vanguard-tag"), starter(format_of("vanguard-tag"))
    join_table(table=table, deck=deck, number=2, by=cast.opponent)
    join_table(table=table, deck=deck, by=cast.outsider)
    say(table=table, text="For my partner alone", by=cast.outsider)
    leave_table(table=table, by=cast.outsider)
    with pytest.raises(PermissionDenied):
        seat_bot(table=table, number=1, bot="standard", by=cast.opponent)
    with pytest.raises(Conflict, match="not free"):
        seat_bot(table=table, number=2, bot="standard", by=cast.player)
    seat_bot(table=table, number=1, bot="standard", by=cast.player)
    seat_bot(table=table, number=3, bot="random", by=cast.player)
    assert (fresh(table).title, fresh(table).stage) == (
        "player and Bot 1 against opponent and Random bot 3",
        "playing",
    )
    assert see(table, cast.player).chat == []
    with pytest.raises(Refused, match="concede"):
        leave_table(table=table, by=cast.opponent)


def test_a_withdrawn_challenge_cannot_be_joined(cast, classic):
    table = challenge(cast.player)
    leave_table(table=table, by=cast.player)
    with pytest.raises(Refused, match="withdrawn"):
        join_table(table=table, deck=starter(classic), by=cast.opponent)


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"best_of": 2}, "best of one game or of three"),
        ({"minutes": 5, "days": 1}, "not both"),
        ({"minutes": 0}, "from 1 to 180"),
        ({"days": 15}, "from 1 to 14"),
        ({"hands": "half"}, "open or closed"),
        ({"others": [Other(), Other()]}, "has 2 seats"),
        ({"others": [Other("clever")]}, "random, standard or strong"),
    ],
)
def test_unsound_terms_leave_no_table(cast, classic, terms, said):
    with pytest.raises(Refused, match=said):
        open_table(format=classic, deck=starter(classic), by=cast.player, **terms)
    assert not Table.objects.exists()


def test_a_deck_must_be_visible_legal_automated_and_of_the_game(cast, classic, deck):
    import_rows(card_row("Puzzler", "BT90/001EN", effect="[ACT](VC):Win an argument about the rules."))
    swapped = re.sub(r"\S+ Wingal$", "Puzzler", TD01, flags=re.MULTILINE)
    assert swapped != TD01
    refused = {
        "Not automated: Puzzler": (
            classic,
            make_deck(name="X", format=classic, text=swapped, by=cast.player),
        ),
        "is not legal in": (classic, make_deck(name="Y", format=classic, text="4 Wingal", by=cast.player)),
        "another game": (format_of("buddyfight"), deck),
        "does not play": (next(each for each in Format.objects.all() if not each.rule_set), deck),
    }
    for said, (format_, bad) in refused.items():
        with pytest.raises(Refused, match=said):
            open_table(format=format_, deck=bad, by=cast.player)
    with pytest.raises(PermissionDenied):
        open_table(format=classic, deck=deck, by=cast.opponent)


def test_a_deck_that_is_deleted_after_sitting_down_is_still_played(cast, classic, deck, two):
    table = open_table(format=classic, deck=deck, by=cast.player).table
    delete_deck(deck=deck, by=cast.player)
    join_table(table=table, deck=starter(classic), by=cast.opponent)
    assert lose(play(table, two, 3), cast.player).games.get().stored.record.decks[0].name == "Knights"


def test_a_rematch_waits_for_both_and_has_a_new_seed(table, two):
    with pytest.raises(Refused, match="is over"):
        challenges.rematch(table=table, by=two[0])
    lose(table, two[0])
    again = challenges.rematch(table=table, by=two[1])
    assert challenges.rematch(table=table, by=two[1]) == again
    assert [each.is_ready for each in see(again, two[0]).players] == [False, True]
    moves.get_ready(table=fresh(again), by=two[0])
    assert fresh(again).stage == "playing"
    assert again.games.get().seed != table.games.get().seed


def test_nobody_can_hold_tables_without_end(cast, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_USER", 2)
    monkeypatch.setattr(limits, "MAX_OF_ALL_GUESTS", 1)
    first, _ = challenge(cast.player), challenge(cast.player)
    with pytest.raises(Refused, match="2 unfinished games"):
        challenge(cast.player)
    leave_table(table=first, by=cast.player)
    challenge(cast.player)
    challenge(AnonymousUser())
    with pytest.raises(Refused, match="for visitors are in use"):
        challenge(AnonymousUser())


def test_old_challenges_are_cleared_away_but_an_accounts_games_stay(cast, two):
    unplayed, idle, finished = challenge(cast.player), challenge(*two), lose(challenge(*two), two[0])
    of_a_guest = challenge(AnonymousUser(), bots=1)
    lose(of_a_guest, guest(of_a_guest.seated[0]))

    def left_after(days):
        scheduling.clear_away(timezone.now() + timedelta(days=days))
        return {table: table.stage for table in Table.objects.all()}

    assert left_after(6) == {unplayed: "waiting", idle: "playing", finished: "over", of_a_guest: "over"}
    assert left_after(31) == {idle: "closed", finished: "over", of_a_guest: "over"}
    assert left_after(91) == {idle: "closed", finished: "over"}
    assert PlayedGame.objects.get() == finished.games.get().stored


def test_a_line_that_is_sent_twice_is_said_once(four, time):
    tag = challenge(*four, rule_set="vanguard-tag")
    for seconds in (0, 1, 30):
        time.jump(seconds)
        say(table=tag, text="Guard", by=four[0])
    assert [line.text for line in see(tag, four[1]).chat] == ["Guard", "Guard"]


def test_a_line_that_is_said_again_after_another_is_kept(four, time):
    tag, lines = challenge(*four, rule_set="vanguard-tag"), ["Guard", "No, wait", "Guard"]
    for line in lines:
        say(table=tag, text=line, by=four[0])
    assert [line.text for line in see(tag, four[1]).chat] == lines


def test_only_partners_with_open_hands_chat(cast, four, table):
    tag = challenge(*four, rule_set="vanguard-tag")
    say(table=tag, text=" Guard\nthis one ", by=four[1])
    heard = [[line[:2] for line in see(tag, who).chat] for who in (*four, cast.outsider, cast.owner)]
    assert heard == [[("editor", "Guard this one")]] * 2 + [[]] * 4
    for silent in (table, challenge(*four, rule_set="vanguard-tag-closed")):
        with pytest.raises(Refused, match="open hands"):
            say(table=silent, text="Psst", by=cast.player)
    for text, said in (("x" * 301, "the most is 300"), (" ", "empty"), ("a\0b", "control")):
        with pytest.raises(Refused, match=said):
            say(table=tag, text=text, by=cast.player)
    with pytest.raises(PermissionDenied):
        say(table=tag, text="Hello", by=cast.outsider)


def test_only_the_team_can_tell_that_it_has_talked(four):
    tag, readers = challenge(*four, rule_set="vanguard-tag"), (*four, None)
    before = [see(tag, each).pulse for each in readers]
    say(table=tag, text="Guard", by=four[0])
    assert [pulse in pulses_of(tag.code) for pulse in before] == [False, False, True, True, True]
    assert [see(tag, each).pulse for each in readers[2:]] == before[2:]


@pytest.mark.parametrize("agree", [challenges.rematch, moves.get_ready])
def test_a_rematch_that_is_accepted_late_starts_no_clock(time, two, agree):
    table = lose(challenge(*two, minutes=1), two[0])
    again = challenges.rematch(table=table, by=two[0])
    time.jump(3600)
    agree(table=table if agree is challenges.rematch else again, by=two[1])
    time.run(3600)
    assert fresh(again).stage == "playing"


def test_a_guest_who_signs_in_keeps_the_seat_on_every_device(cast):
    table = challenge(AnonymousUser(), bots=1)
    signed_in = User.objects.get(pk=cast.player.pk)
    signed_in.links = [table.seated[0].link]
    moves.get_ready(table=table, by=signed_in)
    assert see(table, cast.player).seat == 0


def test_a_challenge_that_is_broken_off_gives_its_players_the_seeds(cast, two):
    table = carry_on(lose(challenge(*two, best_of=3), two[0]), two)
    assert [game.seed for game in see(table, two[0]).games] == ["", ""]
    pacing.break_off(table, "Its job failed.")
    assert [game.seed for game in see(table, two[0]).games] == [game.seed for game in table.games.all()]
    assert [game.seed for game in see(table, cast.outsider).games] == ["", ""]
