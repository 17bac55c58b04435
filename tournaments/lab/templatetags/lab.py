from bisect import bisect

from django import template

from decks.builder.templatetags.builder import percent
from tournaments.lab.statistics import Rate

register = template.Library()

_STEPS = (0.03, 0.1, 0.2)  # from a half


@register.filter
def heat(rate: Rate) -> str:
    """The class of its cell in a heat map."""
    lead = (rate.wins - rate.losses) / (2 * rate.decided or 1)
    step = bisect(_STEPS, abs(lead))
    return f"heat-{'up' if lead > 0 else 'down'}-{step}" if step else "heat-even"


@register.filter
def span(rate: Rate) -> str:
    return " to ".join(map(percent, rate.interval))


@register.filter
def hundredths(share: float) -> str:
    return f"{100 * share:.1f}"


@register.filter
def points(difference: float) -> str:
    return f"{100 * difference:+.1f}".replace("-", "−")
