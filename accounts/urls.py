from django.contrib.auth import views as auth
from django.urls import path
from django.views.generic import TemplateView

from accounts import family_views, limits, password_views, token_views, views

change_password = limits.PASSWORD_FORMS.on_post(password_views.ChangePassword.as_view())
reset_sent = TemplateView.as_view(template_name="accounts/password_reset_sent.html")

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", password_views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", change_password, name="password-change"),
    path("account/tokens/", token_views.tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", token_views.revoke, name="revoke-token"),
    path("settings/", views.preferences, name="preferences"),
    path("settings/unblock/<int:block>/", views.unblock, name="unblock"),
    path("family/", family_views.family, name="family"),
    path("family/<int:pk>/", family_views.child, name="child"),
    path("family/<int:pk>/play/", family_views.play_as, name="play-as-child"),
    path("forgot-password/", password_views.AskForReset.as_view(), name="password-reset"),
    path("forgot-password/sent/", reset_sent, name="password-reset-sent"),
    path(
        "new-password/<slug:uidb64>/<slug:token>/",
        password_views.ChooseNewPassword.as_view(),
        name="password-reset-choose",
    ),
    path("owner/<slug:token>/", views.become_owner, name="owner"),
]
