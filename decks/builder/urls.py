from django.urls import path, re_path

from decks.builder.views import decks, editor, outputs, starters
from decks.cards.hooks import CARD_PANELS

CARD_PANELS.append(decks.decks_panel)

urlpatterns = [
    path("d/<slug:code>", decks.short_link, name="deck-link"),
    path("decks/", decks.deck_list, name="decks"),
    path("decks/new/", decks.new_deck, name="deck-new"),
    path("decks/check/", decks.check_list, name="deck-check"),
    path("decks/starters/", starters.starter_list, name="starters"),
    path("decks/starters/<slug:game>/<slug:slug>/", starters.take, name="starter-take"),
    path("decks/<slug:code>/", editor.deck_page, name="deck"),
    path("decks/<slug:code>/do/<slug:verb>/", editor.edit, name="deck-do"),
    path("decks/<slug:code>/find/", editor.find_cards, name="deck-find"),
    path("decks/<slug:code>/history/", editor.history, name="deck-history"),
    path("decks/<slug:code>/edit/", decks.edit_deck, name="deck-edit"),
    path("decks/<slug:code>/copy/", decks.copy_deck, name="deck-copy"),
    path("decks/<slug:code>/delete/", decks.delete_deck, name="deck-delete"),
    re_path(r"^decks/(?P<code>\w+)/list\.(?P<kind>txt|csv|json)$", outputs.download, name="deck-download"),
    path("decks/<slug:code>/sheet/", outputs.registration_sheet, name="deck-sheet"),
    path("decks/<slug:code>/proxies/", outputs.proxies, name="deck-proxies"),
    path("decks/<slug:code>/playtest/", outputs.playtest, name="deck-playtest"),
]
