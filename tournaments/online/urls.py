from django.urls import include, path

from tournaments.events import hooks
from tournaments.online import panels
from tournaments.online.views import lobby, tables

hooks.MATCH_PANELS.append(panels.tables_of_match)
hooks.TABLE_PANELS.append(panels.table_of_player)
hooks.EVENT_PANELS.append(panels.tables_of_event)

_AT_A_TABLE = [
    path("", tables.table_page, name="table"),
    path("bot/", tables.seat_bot, name="table-bot"),
    path("leave/", tables.leave, name="table-leave"),
    path("ready/", tables.get_ready, name="table-ready"),
    path("move/", tables.move, name="table-move"),
    path("passing/", tables.pass_ahead, name="table-passing"),
    path("concede/", tables.concede, name="table-concede"),
    path("rematch/", tables.rematch, name="table-rematch"),
    path("chat/", tables.say, name="table-chat"),
    path("pause/", tables.pause, name="table-pause"),
    path("resume/", tables.resume, name="table-resume"),
    path("time/", tables.add_time, name="table-time"),
]

urlpatterns = [
    path("play/", lobby.lobby, name="lobby"),
    path("play/new/<slug:slug>/", lobby.new_table, name="table-new"),
    path("play/new/<slug:slug>/bots/", lobby.quick_game, name="table-quick"),
    path("play/<slug:code>/", include(_AT_A_TABLE)),
    path("matches/<int:pk>/play/", tables.sit_down, name="match-play"),
]
