"""Results are the truth. Standings and placings are computed from them, and never stored."""

from tournaments.events.models.entries import Entry, Invitation, Seat
from tournaments.events.models.events import Event, new_seed
from tournaments.events.models.judging import Call, DeckCheck, Penalty
from tournaments.events.models.matches import Board, Match, Report, Round, Source
from tournaments.events.models.organisations import Membership, Organisation, Player, Role, Spelling, Team
from tournaments.swiss.results import Score

__all__ = [
    "Board",
    "Call",
    "DeckCheck",
    "Entry",
    "Event",
    "Invitation",
    "Match",
    "Membership",
    "Organisation",
    "Penalty",
    "Player",
    "Report",
    "Role",
    "Round",
    "Score",
    "Seat",
    "Source",
    "Spelling",
    "Team",
    "new_seed",
]
