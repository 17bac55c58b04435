from django.urls import include, path
from rest_framework.routers import SimpleRouter

from tournaments.disputes.api.cases import Cases, MatchCases

router = SimpleRouter()
router.register("cases", Cases, "case")

urlpatterns = [
    *router.urls,
    path("matches/<int:pk>/cases/", MatchCases.as_view(), name="match-cases"),
    path("", include("tournaments.disputes.editor.api")),
]
