from django.urls import path

from decks.builder.hooks import AFTER_SIGN_IN, DECK_LINKS, REVISION_LINKS, STARTER_LINKS
from tournaments.lab import services, views

AFTER_SIGN_IN.append(services.adopt_studies)
DECK_LINKS.append(views.deck_links)
REVISION_LINKS.append(views.revision_links)
STARTER_LINKS.append(views.starter_links)

urlpatterns = [
    path("lab/", views.studies, name="studies"),
    path("lab/decks/<slug:handle>/", views.study_deck, name="lab-deck"),
    path("lab/decks/<slug:handle>/change/", views.try_change, name="lab-change"),
    path("lab/<slug:code>/", views.study_page, name="study"),
    path("lab/<slug:code>/stop/", views.stop, name="study-stop"),
    path("lab/<slug:code>/remove/", views.remove, name="study-remove"),
]
