from django.urls import URLPattern, URLResolver, include, path

from foundation.accounts.passwords import POWERS
from tournaments.events.organisations import powers_of
from tournaments.events.views import (
    bracket,
    entries,
    entry_page,
    events,
    judges,
    matches,
    organisations,
    overview,
    phone,
    room,
    rounds,
    seats,
    tables,
    teams,
)

POWERS.append(powers_of)

_of_an_entry = [
    path("", entry_page.entry_page, name="entry"),
    path("change/", entries.change, name="entry-change"),
    path("tick/", entries.tick, name="entry-tick"),
    path("drop/", entries.drop, name="entry-drop"),
    path("no-show/", entries.no_show, name="entry-no-show"),
    path("admit/", entries.admit, name="entry-admit"),
    path("invite/", teams.invite, name="team-invite"),
    path("invitation/", teams.renew_invitation, name="team-renew-invitation"),
    path("accept/", teams.accept, name="team-accept"),
    path("decline/", teams.decline, name="team-decline"),
    path("members/", teams.add_member, name="team-add"),
    path("lineup/", teams.set_lineup, name="team-lineup"),
]
_of_an_event: list[URLPattern | URLResolver] = [
    path("", overview.event_page, name="event"),
    path("me/", phone.phone_page, name="event-me"),
    path("settings/", events.settings_page, name="event-settings"),
    path("log/", events.log_page, name="event-log"),
    path("finish/", events.finish, name="event-finish"),
    path("reopen/", events.reopen, name="event-reopen"),
    path("repeat/", events.repeat, name="event-repeat"),
    path("lists/", events.publish_lists, name="event-lists"),
    path("delete/", events.delete, name="event-delete"),
    path("pair/", rounds.pair, name="event-pair"),
    path("publish/", rounds.publish, name="event-publish"),
    path("undo/", rounds.undo, name="event-undo"),
    path("by-hand/", rounds.pair_by_hand, name="event-by-hand"),
    path("clock/", rounds.clock, name="event-clock"),
    path("typed/", matches.typed_result, name="event-typed"),
    path("accept-reports/", matches.accept_reports, name="event-accept-reports"),
    path("judges/", judges.queue_page, name="event-judges"),
    path("judges/pick/", judges.pick_a_deck, name="event-pick-deck"),
    path("standings/", tables.standings_page, name="event-standings"),
    path("bracket/", bracket.bracket_page, name="event-bracket"),
    path("decks/", tables.decks_page, name="event-decks"),
    path("share/", tables.share_page, name="event-share"),
    path("export/<str:file>", tables.export, name="event-export"),
    path("projector/", room.projector, name="event-projector"),
    path("print/pairings/", room.printed_pairings, name="event-print-pairings"),
    path("print/slips/", room.printed_slips, name="event-print-slips"),
    path("print/links/", room.printed_links, name="event-print-links"),
    path("sign-up/", entries.sign_up, name="event-sign-up"),
    path("check-in/", entries.check_in_everybody, name="event-check-in"),
    path("regulars/", entries.keep_as_regulars, name="event-regulars"),
    path("players/", entries.players_page, name="event-players"),
    path("players/<int:pk>/", include(_of_an_entry)),
]
_of_a_seat = [
    path("", seats.seat_page, name="seat"),
    path("accept/", seats.accept_deck, name="seat-accept"),
    path("link/", seats.renew_link, name="seat-link"),
    path("leave/", teams.remove_member, name="seat-leave"),
    path("check/", judges.deck_check_page, name="seat-check"),
    path("penalty/", judges.penalise, name="seat-penalty"),
]
_of_a_match = [
    path("", matches.match_page, name="match"),
    path("result/", matches.report, name="match-report"),
    path("clear/", matches.clear, name="match-clear"),
    path("call/", judges.call, name="match-call"),
    path("answer/", judges.answer, name="match-answer"),
    path("extend/", judges.extend, name="match-extend"),
    path("penalty/", judges.penalise_at_table, name="match-penalty"),
]
_of_an_organisation = [
    path("", organisations.organisation_page, name="organisation"),
    path("roster/", organisations.roster_page, name="organisation-roster"),
    path("staff/", organisations.set_role, name="organisation-staff"),
    path("name/", organisations.rename, name="organisation-name"),
]

urlpatterns = [
    path("events/", events.event_list, name="events"),
    path("events/new/", events.new_event, name="event-new"),
    path("events/import/", events.import_page, name="event-import"),
    path("events/<slug:code>/", include(_of_an_event)),
    path("seats/<int:pk>/", include(_of_a_seat)),
    path("matches/<int:pk>/", include(_of_a_match)),
    path("penalties/<int:pk>/withdraw/", judges.withdraw, name="penalty-withdraw"),
    path("organisations/<slug:code>/", include(_of_an_organisation)),
    path("g/<slug:link>/", phone.open_link, name="guest-link"),
    path("join/<slug:invitation>/", teams.invitation_page, name="team-invitation"),
]
