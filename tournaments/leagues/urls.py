from django.urls import include, path

from tournaments.events import hooks
from tournaments.leagues.views import (
    adjustments,
    calendars,
    divisions,
    fixtures,
    legs,
    organisations,
    panels,
    people,
    seasons,
)

hooks.EVENT_PANELS.extend([panels.seasons_of_event, panels.claim_at_event])
hooks.MATCH_PANELS.append(panels.fixture_of_match)
hooks.ORGANISATION_PANELS.append(panels.leagues_of_organisation)
hooks.PAIRED_ELSEWHERE.append(panels.where_fixtures_are_paired)

_OF_A_SEASON = [
    path("", seasons.table, name="season"),
    path("table.csv", seasons.export, name="season-export"),
    path("calendar.ics", calendars.of_season, name="season-calendar"),
    path("charts/", seasons.season_charts, name="season-charts"),
    path("log/", seasons.season_log, name="season-log"),
    path("settings/", seasons.settings, name="season-settings"),
    path("next/", seasons.next_season, name="season-next"),
    path("close/", seasons.close, name="season-close"),
    path("reopen/", seasons.reopen, name="season-reopen"),
    path("delete/", seasons.delete, name="season-delete"),
    path("events/", legs.events, name="season-events"),
    path("events/new/", legs.new_event, name="season-event-new"),
    path("events/attach/", legs.attach, name="season-attach"),
    path("events/import/", legs.import_results, name="season-import"),
    path("events/<slug:event>/weight/", legs.set_weight, name="season-weight"),
    path("events/<slug:event>/detach/", legs.detach, name="season-detach"),
    path("fixtures/", fixtures.fixture_list, name="season-fixtures"),
    path("fixtures/pair/", fixtures.pair, name="season-pair"),
    path("fixtures/deadline/", fixtures.move_deadline, name="season-deadline"),
    path("divisions/", divisions.division_list, name="season-divisions"),
    path("divisions/<int:pk>/place/", divisions.place, name="division-place"),
    path("divisions/<int:pk>/rename/", divisions.rename, name="division-rename"),
    path("divisions/<int:pk>/remove/", divisions.remove, name="division-remove"),
    path("divisions/<int:pk>/final/", divisions.final, name="division-final"),
    path("members/<int:pk>/remove/", divisions.unplace, name="member-remove"),
    path("adjustments/", adjustments.adjustments, name="season-adjustments"),
    path("adjustments/<int:pk>/withdraw/", adjustments.withdraw, name="adjustment-withdraw"),
]

urlpatterns = [
    path("leagues/", seasons.season_list, name="leagues"),
    path("leagues/new/", seasons.new_season, name="season-new"),
    path("leagues/<slug:code>/", include(_OF_A_SEASON)),
    path("players/<int:pk>/", people.player, name="player"),
    path("players/<int:pk>/edit/", people.edit_player, name="player-edit"),
    path("players/<int:pk>/claim/", people.claim, name="player-claim"),
    path("claims/<int:pk>/approve/", people.approve_claim, name="claim-approve"),
    path("claims/<int:pk>/dismiss/", people.dismiss_claim, name="claim-dismiss"),
    path("teams/<int:pk>/", people.team, name="team"),
    path("organisations/<slug:code>/ratings/", organisations.ratings, name="ratings"),
    path("organisations/<slug:code>/duplicates/", organisations.duplicates, name="duplicates"),
    path("organisations/<slug:code>/calendar.ics", calendars.of_organisation, name="organisation-calendar"),
]
