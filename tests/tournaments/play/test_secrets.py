"""Nothing that the viewer sends holds a card or a seed that its reader may not know."""

import re
from html import unescape

import msgspec
import pytest
from msgspec import structs

from decks.games.registry import GAMES
from engine.bots.players import play_out
from engine.core.decks import Deck
from engine.core.game import start
from engine.core.messages import CONCEDE, Action
from engine.core.records import Rewind, record_of
from engine.core.replay import game_after, moments
from engine.rulesets import RULE_SETS
from tests.tournaments.play.games import played, stored
from tournaments.events.models import Event
from tournaments.play.models import PlayedGame
from tournaments.play.perspectives import perspectives_on
from tournaments.play.story import library_of

SEED, NEW_SEED = "the-first-seed", "the-judges-seed"


def marks_in(sent):
    return set(
        re.findall(r"zq\d_\d+_\d+zq", sent if isinstance(sent, str) else str(msgspec.to_builtins(sent)))
    )


def marked(seat, deck):
    """Each single card gets a name of its own, but for those that begin in play."""
    in_play, cards = {key for _, keys in deck.roles for key in keys}, []
    for index, (card, count) in enumerate(deck.cards):
        names = [card.key if card.key in in_play else f"zq{seat}_{index}_{copy}zq" for copy in range(count)]
        cards += [(structs.replace(card, key=name, name=name), 1) for name in names]
    return Deck(deck.name, tuple(cards), deck.roles)


def with_a_rewind(name):
    """A game that was played to its end, taken back to its middle and played to its end again."""
    rules, decks = RULE_SETS[name], [marked(*each) for each in enumerate(played(name).playable_decks())]
    first = start(rules, decks, SEED)
    play_out(first, ("standard", "standard"), "first")
    kept = len(first.state.actions) // 2
    rewinds = [Rewind(kept, NEW_SEED, tuple(first.state.actions[kept:]))]
    second = game_after(rules, record_of(first, decks, SEED, None, rewinds), kept)
    play_out(second, ("standard", "standard"), "second")
    return record_of(second, decks, SEED, None, rewinds), first


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("seat", [None, 0], ids=["spectator", "player"])
def test_over_a_whole_game_a_reader_is_sent_only_what_their_seat_saw(name, seat, cast, as_user):
    record, abandoned = with_a_rewind(name)
    game = stored(record, [cast.player], is_sealed=True)
    client, api = as_user(cast.outsider if seat is None else cast.player), f"/api/v1/games/{game.code}"
    seen, hidden, moments_asked = {}, set(), range(0, len(record.actions), len(record.actions) // 8)
    for at, table in enumerate(moments(RULE_SETS[name], record)):
        if at in moments_asked:
            seen[at] = marks_in(table.view(seat)) | marks_in(table.events(seat))
            hidden |= marks_in(table.rules.open_view(table.state)) - seen[at]
    ever = seen[0] | marks_in(table.events(seat)) | marks_in(abandoned.events(seat))
    assert hidden, "there is nothing to give away"

    frames = client.get(f"/games/{game.code}/frames/", {"at": moments_asked}).json()
    for at in moments_asked:
        assert marks_in(frames[str(at)]) <= seen[at], at
    for at in moments_asked[::3]:
        assert marks_in(client.get(f"{api}/moments/{at}/").text) <= seen[at], at
    for address in (f"{game.url_at(0)}&as=all", f"{api}/turns/", f"{api}/replay/"):
        sent = client.get(address).text
        assert set() < marks_in(sent) <= ever, address
        assert SEED not in sent
        assert NEW_SEED not in sent
    refused = [f"/games/{game.code}/record.json", f"{api}/record/", f"{api}/turns/?as=1"]
    assert {client.get(address).status_code for address in refused} == {403}


def test_the_card_library_gives_no_list_away(cast, as_user):
    """These decks are of the library's own cards, which a page links and explains."""
    decks = played().playable_decks()
    table = start(RULE_SETS["vanguard"], decks, SEED)
    table.apply(Action(0, CONCEDE))
    game = stored(record_of(table, decks, SEED, None), [cast.player])
    names = {card.name for deck in decks for card, _ in deck.cards}
    page = unescape(as_user(cast.outsider).get(game.url_at(1)).text)
    assert len(library_of(GAMES["vanguard"], names)) == len(names)
    assert [name for name in names if name in page] == []


def test_in_an_event_the_hands_follow_the_rule_for_lists(match, cast):
    stored(played(), seats=[entry.seats.get() for entry in match.entries], match=match)
    first = match.a.seats.get().player.user

    def offered():
        game = PlayedGame.objects.get()
        return [
            " ".join(each.key for each in perspectives_on(game, by))
            for by in (cast.outsider, first, cast.judge)
        ]

    everything = "all 0 1 spectator"
    assert offered() == ["spectator", "0 spectator", everything]
    Event.objects.update(lists_published=True)
    assert offered() == [everything, "0 all 1 spectator", everything]
    PlayedGame.objects.update(is_sealed=True)
    assert offered() == ["spectator", "0 spectator", everything]
