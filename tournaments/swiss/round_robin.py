"""Everybody meets everybody once, by the circle method."""


def length(players: int) -> int:
    return players - 1 + players % 2


def meetings(players: int, number: int) -> list[tuple[int, int]]:
    """The places, from 0, that meet in a round, from 1. In an odd field, one place sits out."""
    turning = length(players)
    pivot = (number - 1) % turning
    facing = [((pivot - step) % turning, (pivot + step) % turning) for step in range(1, turning // 2 + 1)]
    # The still place comes last, so that an odd field can take one more without moving anybody.
    return facing if players % 2 else [*facing, (pivot, turning)]
