"""What every process needs registered, whether or not it loads the routes."""

from tournaments.events import hooks
from tournaments.online import following, tasks

__all__ = ["tasks"]  # its kinds of job are asked for by name

hooks.AFTER_RULING.append(following.follow_ruling)
hooks.REFEREED.append(following.under_way)
hooks.CONTESTED.append(following.is_running)
hooks.IN_PLAY.append(following.matches_in_play)
