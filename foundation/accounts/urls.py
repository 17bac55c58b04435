from allauth.account import views as allauth
from django.urls import include, path

from foundation.accounts.views import account, entering, people

_OF_A_PERSON = [
    path("", people.person_page, name="person"),
    path("editor/", people.set_editor, name="people-editor"),
    path("judge/", people.set_judge, name="people-judge"),
    path("steward/", people.set_steward, name="people-steward"),
    path("suspension/", people.set_suspended, name="people-suspension"),
    path("password-link/", people.make_password_link, name="people-password-link"),
    path("password-link/cancel/", people.cancel_password_link, name="people-password-link-cancel"),
]

urlpatterns = [
    path("sign-in/", entering.SignIn.as_view(), name="account_login"),
    path("sign-out/", entering.SignOut.as_view(), name="account_logout"),
    path("sign-up/", entering.SignUp.as_view(), name="account_signup"),
    path("welcome/<str:secret>/", entering.welcome, name="welcome"),
    path("password/", entering.ForgottenPassword.as_view(), name="account_reset_password"),
    path("password/new/<slug:secret>/", entering.new_password_by_link, name="password-link"),
    path(
        "password/by-email/<slug:uidb36>/<slug:key>/",
        entering.NewPasswordByEmail.as_view(),
        name="account_reset_password_from_key",
    ),
    path("account/", account.account, name="account"),
    path("account/email/", account.change_email, name="account-email"),
    path("account/email/<slug:secret>/", account.confirm_email, name="email-link"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", entering.ChangePassword.as_view(), name="account_change_password"),
    path("account/password/set/", allauth.password_set, name="account_set_password"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="token-revoke"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", include(_OF_A_PERSON)),
]
