from django.urls import path

from decks.cards import views

urlpatterns = [
    path("cards/", views.card_list, name="cards"),
    path("cards/import/", views.import_page, name="cards-import"),
    path("cards/<slug:game>/<slug:slug>/", views.card_page, name="card"),
    path("cards/<slug:game>/<slug:slug>/preview/", views.card_preview, name="card-preview"),
]
