"""Tag Fights, and teams that play seat against seat."""

import pytest
from django.core.exceptions import PermissionDenied

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused, Unconfirmed
from tests.tournaments.running import entry, guest, match_of, pair, play, points, seat, statuses, win
from tournaments.events import deck_lists, entries, penalties, results, teams

TRIOS = ["Knights: A, B, C, S", "Owls: D, E, F"]


@pytest.fixture
def tag(db):
    return Format.objects.named("vanguard-tag")


def lineup(event, team):
    return "".join(str(each) for each in entry(event, team).lineup.values())


def boards(match):
    return ["".join(sorted(str(each) for each in (board.a, board.b) if each)) for board in match.boards.all()]


def test_a_tag_team_is_founded_and_joined_by_invitation(new_event, tag, cast):
    event = new_event(format=tag, hands="closed")
    team = entries.sign_up(event=event, team="Knights", by=cast.player).entry
    for username in ("opponent", "outsider"):
        teams.invite(entry=team, username=username, by=cast.player)
    teams.decline(entry=team, by=cast.outsider)
    for stranger in (cast.outsider, guest()):
        with pytest.raises(PermissionDenied, match="not invited"):
            teams.join(entry=team, invitation="guess", name="X", by=stranger)
    assert teams.join(entry=team, by=cast.opponent).number == 2
    with pytest.raises(Refused, match="no free seat"):
        teams.join(entry=team, invitation=team.invitation, name="X", by=guest())
    assert (event.teams, event.hands, team.lacks) == ("tag", "closed", [])


def test_removing_a_stranger_ends_the_invitation_that_they_used(new_event, tag, cast):
    team = entries.sign_up(event=new_event(format=tag), team="Knights", by=cast.player).entry
    leaked = {"entry": team, "invitation": team.invitation, "name": "X", "by": guest()}
    teams.remove_member(seat=teams.join(**leaked), by=cast.player)
    with pytest.raises(PermissionDenied):
        teams.join(**leaked)


def test_strangers_cannot_enter_under_a_known_teams_name(new_event, tag, cast):
    new_event(["Knights: A, B"], format=tag)
    with pytest.raises(Refused, match="Other players have played as knights"):
        entries.sign_up(event=new_event(format=tag), team="knights", by=cast.player)


def test_a_tag_team_needs_both_partners_and_both_decks(new_event, tag, deck):
    event = new_event(["Knights: A, B", "Owls: C"], format=tag, needs_decks=True)
    for name in "AC":
        deck_lists.register_deck(seat=seat(event, name), deck=deck, by=SYSTEM)
    with pytest.raises(Unconfirmed, match=r"Knights \(no deck\), Owls \(team incomplete\)"):
        pair(event)


def test_a_tag_fight_shows_its_seats_and_has_one_result(new_event, tag):
    event = new_event(["Knights: A, B", "Owls: C, D"], format=tag)
    match = pair(event).matches.get()
    assert boards(match) == ["AC", "BD"]
    with pytest.raises(Refused, match="no game of its own"):
        win(match, "Owls", board=1)
    assert [win(match, "Owls", by=guest(seat(event, name))) for name in "CDB"] == [
        "waiting",
        "waiting",
        "decided",
    ]
    assert points(event) == {"Owls": 3, "Knights": 0}


@pytest.mark.parametrize("names", [["Knights: A, B, C"], ["Knights: A, B", "Owls: B, C"], ["A & B", "B & A"]])
def test_nobody_is_in_two_teams_and_no_team_is_too_large(new_event, tag, names):
    with pytest.raises(Refused, match=r"twice|may have 2"):
        new_event(names, format=tag)


def test_two_seats_take_the_round(new_event):
    event = new_event(TRIOS, preset="trios", needs_confirming=False)
    match, by = pair(event).matches.get(), guest(seat(event, "A"))
    with pytest.raises(Refused, match="each seat's game"):
        win(match, "Knights", 2, by=by)
    win(match, "Knights", board=1, by=by)
    win(match, "Owls", board=2, by=by)
    assert match.score is None
    win(match, "Knights", board=3, by=by)
    assert (match.winner.name, sorted(match.score[:2])) == ("Knights", [1, 2])
    win(match, "Owls", board=1, correct=True)
    assert points(event) == {"Owls": 3, "Knights": 0}
    results.clear_result(match=match, by=SYSTEM)
    assert [each.score for each in (match, *match.boards.all())] == [None] * 4


def test_a_team_score_entered_whole_stands(new_event):
    event = new_event(TRIOS, preset="trios")
    match = pair(event).matches.get()
    win(match, "Owls", 2, 1)
    win(match, "Knights", board=1)
    assert match.winner.name == "Owls"


@pytest.mark.parametrize(("structure", "expected"), [("swiss", (1, 1, 0, False)), ("cut-only", None)])
def test_a_seat_each_is_a_draw_except_in_the_cut(new_event, structure, expected):
    event = new_event(["K: A, B", "O: C, D"], teams="seats", team_size=2, structure=structure)
    match = pair(event).matches.get()
    win(match, "K", board=1)
    win(match, "O", board=2)
    assert match.score == expected
    win(match, "K", 2, expected is None, correct=True)
    assert match.winner.name == "K"


def test_a_substitute_plays_from_the_next_round(new_event):
    event = new_event(TRIOS, preset="trios")
    play(event)

    def line_up(names):
        seats = [seat(event, name).pk for name in names]
        teams.set_lineup(entry=entry(event, "Knights"), seats=seats, by=guest(seat(event, "A")))

    for wrong, cause in (("BAC", "keep theirs"), ("AAC", "3 different"), ("ADC", "3 different")):
        with pytest.raises(Refused, match=cause):
            line_up(wrong)
    line_up("ASC")
    pair(event)
    assert [boards(match_of(event, "Owls", n)) for n in (1, 2)] == [["AD", "BE", "CF"], ["AD", "ES", "CF"]]


def test_an_empty_seat_loses_its_game(new_event):
    event = new_event(TRIOS, preset="trios")
    play(event)
    teams.remove_member(seat=seat(event, "E"), by=SYSTEM)
    waiting = penalties.give_penalty(seat=seat(event, "B"), kind="game-loss", reason="Late", by=SYSTEM)
    match = pair(event).matches.get()
    win(match, "Knights", board=1)
    waiting.refresh_from_db()
    assert (boards(match), match.winner.name, waiting.is_waiting) == (["AD", "B", "CF"], "Knights", True)


def test_a_disqualified_player_loses_their_own_game_and_the_team_plays_on(new_event):
    event = new_event(TRIOS, preset="trios")
    match = pair(event).matches.get()
    penalties.give_penalty(seat=seat(event, "B"), kind="disqualification", reason="Marked cards", by=SYSTEM)
    assert [board.source for board in match.boards.all()] == ["", "ruled", ""]
    assert (lineup(event, "Knights"), statuses(event)["Knights"]) == ("ASC", "entered")
    with pytest.raises(Refused, match="disqualified"):
        teams.add_member(entry=entry(event, "Knights"), name="B", by=SYSTEM)


def test_a_partner_cannot_be_removed_as_round_one_is_paired(new_event, tag):
    event = new_event(["Knights: A, B", "Owls: C, D"], format=tag)
    partner = seat(event, "B")
    assert partner.event.state == "open"  # as the request has read it
    pair(event)
    with pytest.raises(PermissionDenied):
        teams.remove_member(seat=partner, by=guest(seat(event, "A")))
    assert (lineup(event, "Knights"), statuses(event)["Knights"]) == ("AB", "entered")
