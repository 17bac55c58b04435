from django.urls import include, path

from cardsite import views
from cardsite.status.views import status

handler404 = views.not_found

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("status/", status, name="status"),
    path("join/", views.join, name="join"),
    path("samples/remove/", views.remove_samples, name="samples-remove"),
    path("api/v1/", include("cardsite.api")),
    path("", include("cardsite.privacy.urls")),
    path("", include("foundation.accounts.urls")),
    path("", include("foundation.jobs.urls")),
    path("", include("decks.cards.urls")),
    path("", include("decks.formats.urls")),
    path("", include("decks.rulings.urls")),
    path("", include("decks.builder.urls")),
    path("", include("tournaments.events.urls")),
    path("", include("tournaments.play.urls")),
    path("", include("tournaments.online.urls")),
    path("", include("tournaments.scorepads.urls")),
    path("", include("tournaments.simulations.urls")),
    path("", include("tournaments.lab.urls")),
    path("", include("tournaments.disputes.urls")),
    path("", include("tournaments.leagues.urls")),
]
