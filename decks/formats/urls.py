from django.urls import path

from decks.cards import hooks
from decks.formats import views

hooks.CARD_PANELS.append(views.legality_panel)
hooks.SEARCH_KEYS["format"] = views.format_filter
hooks.SEARCH_MENUS["format"] = views.format_menu

urlpatterns = [
    path("formats/", views.format_list, name="formats"),
    path("formats/<slug:slug>/", views.format_page, name="format"),
    path("formats/<slug:slug>/copy/", views.new_format, name="format-new"),
    path("formats/<slug:slug>/edit/", views.edit_format, name="format-edit"),
    path("formats/<slug:slug>/delete/", views.delete_format, name="format-delete"),
    path("formats/<slug:slug>/lists/new/", views.edit_list, name="list-new"),
    path("formats/<slug:slug>/lists/<int:pk>/", views.edit_list, name="list-edit"),
    path("formats/<slug:slug>/lists/<int:pk>/delete/", views.delete_list, name="list-delete"),
]
