from allauth.account import views as allauth
from django.urls import path

from foundation.accounts import views

urlpatterns = [
    path("sign-in/", allauth.login, name="account_login"),
    path("sign-out/", allauth.logout, name="account_logout"),
    path("sign-up/", allauth.signup, name="account_signup"),
    path("welcome/<str:secret>/", views.welcome, name="welcome"),
    path("account/", views.account, name="account"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/password/set/", allauth.password_set, name="account_set_password"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="token-revoke"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/editor/", views.set_editor, name="people-editor"),
    path("people/<int:pk>/judge/", views.set_judge, name="people-judge"),
]
