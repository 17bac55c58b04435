from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.events.models import Match


def match_at(request: HttpRequest, pk: int) -> Match:
    return get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
