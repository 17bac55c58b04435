"""The routes under /api/v1/."""

from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.views import APIView

from cardsite import demo
from cardsite.status.api import SiteStatus
from decks.builder.api import Decks
from decks.cards.api import Cards, Clans, PublicLists, Sets
from decks.cards.automation.api import Coverage, Misreadings, Readings, SwitchedOff
from decks.formats.api import Formats
from decks.rulings.api.questions import Questions
from decks.rulings.api.rules import Glossary, Rules
from decks.rulings.api.rulings import Rulings
from foundation.accounts.api import People, Tokens
from foundation.jobs.api import Jobs
from foundation.openapi_view import Document
from tournaments.events.api.entries import Entries
from tournaments.events.api.events import Events
from tournaments.events.api.matches import Matches
from tournaments.events.api.organisations import Organisations
from tournaments.events.api.penalties import Penalties
from tournaments.events.api.rounds import Rounds
from tournaments.events.api.seats import Seats
from tournaments.lab.api import Studies
from tournaments.play.api import Games


class Samples(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Remove the demo's decks, events and questions."""
        demo.remove_samples(by=request.user)
        return Response(status=204)


router = SimpleRouter()
router.register("people", People, "person")
router.register("tokens", Tokens, "token")
router.register("jobs", Jobs, "job")
router.register(r"cards/(?P<game>[\w-]+)", Cards, "card")
router.register(r"sets/(?P<game>[\w-]+)", Sets, "set")
router.register("misreadings", Misreadings, "misreading")
router.register("formats", Formats, "format")
router.register("rulings", Rulings, "ruling")
router.register("questions", Questions, "question")
router.register("decks", Decks, "deck")
router.register("organisations", Organisations, "organisation")
router.register("events", Events, "event")
router.register(r"events/(?P<code>[0-9a-z]+)/rounds", Rounds, "round")
router.register("entries", Entries, "entry")
router.register("seats", Seats, "seat")
router.register("matches", Matches, "match")
router.register("penalties", Penalties, "penalty")
router.register("games", Games, "game")
router.register("studies", Studies, "study")

app_name = "api"
urlpatterns = [
    path("", include("cardsite.privacy.api")),
    *router.urls,
    path("", include("tournaments.online.api.urls")),
    path("", include("tournaments.scorepads.api.urls")),
    path("", include("tournaments.disputes.api.urls")),
    path("", include("tournaments.leagues.api.urls")),
    path("", include("tournaments.simulations.api")),
    path("public-card-lists/", PublicLists.as_view(), name="public-card-lists"),
    path("cards/<slug:game>/<slug:slug>/switched-off/", SwitchedOff.as_view(), name="card-switched-off"),
    path("coverage/<slug:game>/", Coverage.as_view(), name="coverage"),
    path("readings/<slug:game>/", Readings.as_view(), name="readings"),
    path("clans/<slug:game>/", Clans.as_view(), name="clans"),
    path("rules/<slug:game>/", Rules.as_view(), name="rules"),
    path("rules/<slug:game>/glossary/", Glossary.as_view(), name="glossary"),
    path("samples/", Samples.as_view(), name="samples"),
    path("status/", SiteStatus.as_view(), name="status"),
    path("schema/", Document.as_view(), name="schema"),
]
