from django.urls import path

from tournaments.events.hooks import EVENT_PANELS, MATCH_PANELS, TABLE_PANELS
from tournaments.simulations import views

EVENT_PANELS.append(views.event_panel)
MATCH_PANELS.append(views.match_panel)
TABLE_PANELS.append(views.table_panel)

urlpatterns = [
    path("matches/<int:pk>/simulate/", views.simulate_match, name="match-simulate"),
    path("events/<slug:code>/simulations/", views.simulations_page, name="event-simulations"),
    path("events/<slug:code>/simulations/overdue/", views.simulate_overdue, name="simulate-overdue"),
    path("events/<slug:code>/simulations/round/", views.simulate_round, name="simulate-round"),
    path("events/<slug:code>/simulations/event/", views.simulate_event, name="simulate-event"),
    path("events/<slug:code>/simulations/<int:pk>/stop/", views.stop, name="simulation-stop"),
]
