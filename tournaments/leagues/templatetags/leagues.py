from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

register = template.Library()
register.filter("ordinal", ordinal)


@register.filter
def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "−")


@register.filter
def whole(number: float) -> int:
    return round(number)
