from django.urls import path

from tournaments.events.hooks import MATCH_PANELS
from tournaments.simulations import views

MATCH_PANELS.append(views.match_panel)

urlpatterns = [path("matches/<int:pk>/simulate/", views.simulate, name="match-simulate")]
