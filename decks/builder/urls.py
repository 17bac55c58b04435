from django.urls import path

from decks.builder import views

urlpatterns = [
    path("decks/", views.deck_list, name="decks"),
    path("decks/new/", views.new_deck, name="deck-new"),
    path("decks/check/", views.check_list, name="deck-check"),
    path("decks/<slug:code>/", views.deck_page, name="deck"),
    path("decks/<slug:code>/edit/", views.edit_deck, name="deck-edit"),
    path("decks/<slug:code>/find/", views.find_cards, name="deck-find"),
    path("decks/<slug:code>/count/", views.change_count, name="deck-count"),
    path("decks/<slug:code>/role/", views.fill_role, name="deck-role"),
    path("decks/<slug:code>/copy/", views.copy_deck, name="deck-copy"),
    path("decks/<slug:code>/delete/", views.delete_deck, name="deck-delete"),
    path("decks/<slug:code>/list.txt", views.download, name="deck-download"),
]
