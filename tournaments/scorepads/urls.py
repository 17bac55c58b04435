from django.urls import path

from tournaments.events.hooks import MATCH_PANELS, TABLE_PANELS
from tournaments.scorepads import panels, views

MATCH_PANELS.append(panels.match_panel)
TABLE_PANELS.append(panels.table_panel)

urlpatterns = [
    path("pads/", views.pads, name="pads"),
    path("pads/<slug:code>/", views.pad_page, name="pad"),
    path("pads/<slug:code>/news/", views.news, name="pad-news"),
    path("pads/<slug:code>/taps/", views.taps, name="pad-taps"),
    path("pads/<slug:code>/report/", views.report, name="pad-report"),
    path("pads/<slug:code>/address/", views.renew_address, name="pad-address"),
    path("matches/<int:pk>/pad/", views.open_pad, name="match-pad"),
]
