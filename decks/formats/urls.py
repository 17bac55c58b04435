from django.urls import path

from decks.formats import views

urlpatterns = [path("formats/<slug:slug>/", views.format_page, name="format")]
