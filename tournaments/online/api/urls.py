from django.urls import path
from rest_framework.routers import SimpleRouter

from tournaments.online.api.tables import MatchTables, Tables

router = SimpleRouter()
router.register("tables", Tables, "table")

urlpatterns = [*router.urls, path("matches/<int:pk>/tables/", MatchTables.as_view(), name="match-tables")]
