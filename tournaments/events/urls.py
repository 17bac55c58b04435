from django.urls import path

from tournaments.events.views import entries, events, matches

urlpatterns = [
    path("events/", events.event_list, name="events"),
    path("events/new/", events.new_event, name="event-new"),
    path("events/<slug:code>/", events.event_page, name="event"),
    path("events/<slug:code>/pair/", events.pair, name="event-pair"),
    path("events/<slug:code>/finish/", events.finish, name="event-finish"),
    path("events/<slug:code>/lists/", events.publish_lists, name="event-lists"),
    path("events/<slug:code>/delete/", events.delete, name="event-delete"),
    path("events/<slug:code>/sign-up/", entries.sign_up, name="event-sign-up"),
    path("events/<slug:code>/players/add/", entries.add_players, name="event-add-players"),
    path("events/<slug:code>/players/<int:pk>/", entries.entry_page, name="entry"),
    path("events/<slug:code>/players/<int:pk>/deck/", entries.register_deck, name="entry-deck"),
    path("events/<slug:code>/players/<int:pk>/drop/", entries.drop, name="entry-drop"),
    path("events/<slug:code>/players/<int:pk>/reinstate/", entries.reinstate, name="entry-reinstate"),
    path("matches/<int:pk>/", matches.match_page, name="match"),
    path("matches/<int:pk>/result/", matches.report, name="match-report"),
]
