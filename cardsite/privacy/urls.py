from django.urls import path

from cardsite.privacy import views

urlpatterns = [
    path("account/export/", views.export, name="account-export"),
    path("account/delete/", views.delete_own_account, name="account-delete"),
    path("people/<int:pk>/delete/", views.delete_account, name="people-delete"),
    path("players/<int:pk>/anonymise/", views.anonymise_guest, name="player-anonymise"),
]
