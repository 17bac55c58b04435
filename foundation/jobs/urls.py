from django.urls import path

from foundation.jobs import views

urlpatterns = [
    path("jobs/<uuid:pk>/", views.detail, name="job"),
    path("jobs/<uuid:pk>/cancel/", views.cancel, name="job-cancel"),
]
