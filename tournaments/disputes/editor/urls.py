from django.urls import path

from tournaments.disputes.editor import views

urlpatterns = [
    path("cases/<slug:code>/editor/", views.editor, name="case-editor"),
    path("cases/<slug:code>/editor/position.json", views.download, name="case-editor-download"),
    path("cases/<slug:code>/editor/load/", views.load, name="case-editor-load"),
    path("cases/<slug:code>/editor/ask/", views.ask, name="case-editor-ask"),
]
