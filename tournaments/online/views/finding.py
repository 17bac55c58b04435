"""From an address to the thing that it names."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from decks.formats.models import Format
from foundation.compiled import compiled, found
from tournaments.online.models import Table

# Anybody may watch a challenge, and the database plans the first of these in a fraction of the time.
_challenges_at = compiled(lambda code: Table.objects.filter(code=code, match=None).select_related("format"))
_tables_at = compiled(lambda code, reader: Table.objects.visible_to(reader).filter(code=code))


def table_at(request: HttpRequest, code: str) -> Table:
    return found(_challenges_at(code) or _tables_at(code, request.user))


def format_at(slug: str) -> Format:
    return get_object_or_404(Format.objects.exclude(rule_set=""), slug=slug)
