from django import template
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.filter
def with_commands(text: str) -> str:
    """What stands between backticks is to be typed."""
    pieces = enumerate(text.split("`"))
    return format_html_join(
        "", "{}", ([format_html("<code>{}</code>", p) if n % 2 else p] for n, p in pieces)
    )
