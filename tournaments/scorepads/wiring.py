"""What every process needs registered, whether or not it loads the routes."""

from django.utils import timezone

from tournaments.events import hooks
from tournaments.events.models import Event
from tournaments.scorepads import limits
from tournaments.scorepads.models import Pad


def matches_in_play(event: Event) -> set[int]:
    """Nobody closes a pad on leaving the table, so one that has gone quiet no longer counts."""
    since = timezone.now() - limits.IN_PLAY_FOR
    tapped = Pad.objects.filter(match__round__event=event, length__gt=0, used_at__gt=since)
    in_play = tapped.select_related("match")
    return {pad.match_id for pad in in_play if pad.match_id and not pad.has_result}


hooks.IN_PLAY.append(matches_in_play)
