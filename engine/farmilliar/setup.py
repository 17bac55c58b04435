"""Before the first turn (F2, H1): Life Tokens, opening hands and the roll for Priority."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import structs

from engine.core.decks import Deck, laid_out, require_playable
from engine.core.errors import Malformed
from engine.core.randomness import Stream, derive
from engine.farmilliar import moves
from engine.farmilliar.abilities.preparing import kit_of
from engine.farmilliar.abilities.trees import DIE_FACES
from engine.farmilliar.faces import TOKEN, Face
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.farmilliar.state import DECK, PILES, TOKENS, Card, Player, Table, Turn, in_key_order
from engine.farmilliar.turn import PHASES

OPENING_HAND: Final = 5
TOKENS_EACH: Final = 5


def opening_rolls(seed: str) -> list[tuple[int, int]]:
    """Both seats' dice, round by round. Only the last round is no tie."""
    dice = Stream(derive(seed, "opening"))
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        rolls.append((1 + dice.below(DIE_FACES), 1 + dice.below(DIE_FACES)))
    return rolls


def higher_roller(seed: str) -> int:
    return _winner_of(opening_rolls(seed))


def _winner_of(rolls: list[tuple[int, int]]) -> int:
    one, other = rolls[-1]
    return 0 if one > other else 1


@lru_cache(maxsize=64)
def with_tokens(deck: Deck[Face]) -> Deck[Face]:
    """A deck from a record brings the tokens that it was played with. Any other gets today's."""
    if any(face.kind == TOKEN for face, _ in deck.cards):
        return deck
    return structs.replace(deck, cards=(*deck.cards, *((token, 1) for token in LIFE_TOKENS)))


def bare_table(turn: Turn, seed: str) -> Table:
    players = [Player({pile: [] for pile in PILES}, Stream(derive(seed, "shuffle", seat))) for seat in (0, 1)]
    return Table(players, turn, Stream(derive(seed, "dice")))


def shuffle_unseen(table: Table, seed: str) -> None:
    """No card ever goes back to a deck or is looked at there, so each deck is unseen as a whole."""
    table.dice = Stream(derive(seed, "dice"))
    for seat, player in enumerate(table.players):
        player.shuffler = Stream(derive(seed, "shuffle", seat))
        player.deck[:] = in_key_order(player.deck)
        moves.shuffle(table, seat)


def add_card(table: Table, seat: int, face: Face, pile: str) -> Card:
    card = Card(seat, kit_of(face))
    table.players[seat].piles[pile].append(card)
    table.place[card] = pile
    return card


@lru_cache(maxsize=32)
def _unshuffled(decks: tuple[Deck[Face], ...]) -> Table:
    """Cards never change, so all the games of two decks share them."""
    equipped = [with_tokens(deck) for deck in decks]
    require_playable(equipped)  # once more, since a card may have the key of a token
    table = bare_table(Turn(1, 0), "")
    for seat, deck in enumerate(equipped):
        for face in laid_out(deck):
            add_card(table, seat, face, TOKENS if face.kind == TOKEN else DECK)
        tokens = [token.key for token in table.players[seat].tokens]
        if not len(tokens) == len(set(tokens)) == TOKENS_EACH:
            raise Malformed(
                f"The deck “{deck.name}” must come with {TOKENS_EACH} different Life Tokens, or none."
            )
    return table


def new_table(decks: Sequence[Deck[Face]], seed: str, first: int) -> Table:
    table, unshuffled = bare_table(Turn(1, first), seed), _unshuffled(tuple(decks))
    table.place = unshuffled.place.copy()
    for seat, player in enumerate(table.players):
        player.deck += unshuffled.players[seat].deck
        player.tokens += unshuffled.players[seat].tokens
        moves.shuffle(table, seat)
        for _ in range(OPENING_HAND):
            moves.draw(table, seat)
    rolls = opening_rolls(seed)
    if first == _winner_of(rolls):  # otherwise it was settled some other way, and the dice would mislead
        for one, other in rolls:
            table.log("tied-rolls" if one == other else "opening-rolls", amount=one, against=other)
    table.log("first", first)
    table.then(*PHASES.whole_turn)
    return table
