from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.scorepads.api.pads import MatchPads, Pads

router = SimpleRouter()
router.register("pads", Pads, "pad")

urlpatterns = [*router.urls, path("matches/<int:pk>/pads/", MatchPads.as_view(), name="match-pads")]
