"""The routes for signing up and in, and one's own account."""

from django.contrib.auth import views as auth
from django.urls import path
from django.views.generic import TemplateView

from accounts import limits
from accounts.views import (
    account,
    avatar,
    card,
    here,
    inbox,
    mail,
    notification_settings,
    passwords,
    push,
    tokens,
)

change_password = limits.PASSWORD_FORMS.on_post(passwords.ChangePassword.as_view())
reset_sent = TemplateView.as_view(template_name="accounts/password_reset_sent.html")

urlpatterns = [
    path("sign-up/", account.sign_up, name="sign-up"),
    path("sign-in/", passwords.SignIn.as_view(), name="sign-in"),
    path("card/", card.card, name="card"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", account.account, name="account"),
    path("account/avatar/", avatar.avatar, name="avatar"),
    path("account/guest/", account.ask_about_guest, name="adopt-guest"),
    path("account/password/", change_password, name="password-change"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", tokens.revoke, name="revoke-token"),
    path("here/", here.here, name="here"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("push/", push.state, name="push"),
    path("push/key/", push.key, name="push-key"),
    path("push/subscribe/", push.subscribe, name="push-subscribe"),
    path("push/unsubscribe/", push.unsubscribe, name="push-unsubscribe"),
    path("push/test/", push.test, name="push-test"),
    path("settings/", account.preferences, name="preferences"),
    path(
        "settings/notifications/",
        notification_settings.notification_settings,
        name="notification-settings",
    ),
    path("settings/notifications/mail/", notification_settings.ask_for_mail, name="mail-ask"),
    path("mail/open/<int:reader>/", mail.open_page, name="mail-open"),
    path("mail/confirm/<int:pk>/<str:key>/", mail.confirm, name="mail-confirm"),
    path("mail/stop/<int:pk>/<slug:key>/", mail.stop, name="mail-stop"),
    path("settings/unblock/<int:block>/", account.unblock, name="unblock"),
    path("forgot-password/", passwords.AskForReset.as_view(), name="password-reset"),
    path("forgot-password/sent/", reset_sent, name="password-reset-sent"),
    path(
        "new-password/<slug:uidb64>/<slug:token>/",
        passwords.ChooseNewPassword.as_view(),
        name="password-reset-choose",
    ),
    path("owner/<slug:token>/", account.become_owner, name="owner"),
]
