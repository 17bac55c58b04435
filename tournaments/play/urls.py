from django.urls import path

from tournaments.play import views

urlpatterns = [
    path("games/", views.my_games, name="games"),
    path("games/upload/", views.upload, name="game-upload"),
    path("games/<slug:code>/", views.game_page, name="game"),
    path("games/<slug:code>/frames/", views.frames, name="game-frames"),
    path("games/<slug:code>/record.json", views.download, name="game-record"),
    path("games/<slug:code>/remove/", views.remove, name="game-remove"),
]
