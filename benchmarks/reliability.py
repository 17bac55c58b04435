"""A reliability diagram as SVG: predicted chances against how often they came true."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.bots.estimates import wilson

LEFT, TOP, WIDTH, HEIGHT = 64, 20, 400, 350
LEAST_PREDICTED, LEAST_WON = 0.5, 0.3
COLOURS = ("#1f5fa8", "#c2500a")


class Band(NamedTuple):
    positions: int
    predicted: float
    wins: int

    def __str__(self) -> str:
        low, high = wilson(self.wins, self.positions)
        return f"won {self.wins / self.positions:.1%} ({low:.1%} to {high:.1%})"


def x_of(chance: float) -> float:
    return round(LEFT + WIDTH * (chance - LEAST_PREDICTED) / (1 - LEAST_PREDICTED), 1)


def y_of(share: float) -> float:
    return round(TOP + HEIGHT * (1 - max(share, LEAST_WON)) / (1 - LEAST_WON), 1)


def _axes() -> Iterator[str]:
    bottom = TOP + HEIGHT
    for tenths in range(round(10 * LEAST_WON), 11):
        x, y = x_of(tenths / 10), y_of(tenths / 10)
        yield f'<path d="M{LEFT} {y}h{WIDTH}" stroke="#ddd"/>'
        yield f'<text x="{LEFT - 8}" y="{y + 4}" text-anchor="end">{tenths}0%</text>'
        if x >= LEFT:
            yield f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{tenths}0%</text>'
    yield f'<path d="M{LEFT} {y_of(LEAST_PREDICTED)}L{x_of(1)} {TOP}" stroke="#555" stroke-dasharray="5 4"/>'
    yield f'<text x="{LEFT + WIDTH // 2}" y="{bottom + 42}" text-anchor="middle">Estimated chance</text>'
    yield f'<text transform="translate(16 {TOP + HEIGHT // 2}) rotate(-90)" text-anchor="middle">Won</text>'


def _series(number: int, bot: str, bands: Sequence[Band]) -> Iterator[str]:
    colour = COLOURS[number]

    def dot(x: float, y: float) -> str:
        return f'<circle cx="{x}" cy="{y}" r="4" stroke="{colour}" fill="{"#fff" if number else colour}"/>'

    for band in bands:
        x, (low, high) = x_of(band.predicted) + 6 * number - 3, wilson(band.wins, band.positions)
        yield f'<path d="M{x:.1f} {y_of(low)}V{y_of(high)}" stroke="{colour}"/>'
        yield dot(round(x, 1), y_of(band.wins / band.positions))
    x, y = LEFT + WIDTH - 190, TOP + HEIGHT - 34 + 20 * number
    yield dot(x, y)
    yield f'<text x="{x + 12}" y="{y + 4}">{bot} finishes the game</text>'


def chart(lines: Mapping[str, Sequence[Band]]) -> str:
    series = [part for number, line in enumerate(lines.items()) for part in _series(number, *line)]
    size = f'width="{LEFT + WIDTH + 30}" height="{TOP + HEIGHT + 56}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *_axes(), *series, "</svg>\n"])
