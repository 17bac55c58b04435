from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.leagues.api.people import Claims, Duplicates, Players, Ratings, Teams
from tournaments.leagues.api.seasons import Seasons

router = SimpleRouter()
router.register("seasons", Seasons, "season")
router.register("players", Players, "player")
router.register("teams", Teams, "team")
router.register("claims", Claims, "claim")

urlpatterns = [
    *router.urls,
    path("organisations/<slug:code>/ratings/", Ratings.as_view(), name="ratings"),
    path("organisations/<slug:code>/duplicates/", Duplicates.as_view(), name="duplicates"),
]
