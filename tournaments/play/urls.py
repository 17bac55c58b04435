from django.urls import path

from tournaments.play import views

urlpatterns = [
    path("games/<slug:code>/", views.game_page, name="game"),
    path("games/<slug:code>/record.json", views.download, name="game-record"),
]
