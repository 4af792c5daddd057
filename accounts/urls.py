from django.contrib.auth import views as auth
from django.urls import path
from django.views.generic import TemplateView

from accounts import password_views, views
from accounts.forms import SignInForm

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)
reset_sent = TemplateView.as_view(template_name="accounts/password_reset_sent.html")

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", password_views.ChangePassword.as_view(), name="password-change"),
    path("forgot-password/", password_views.AskForReset.as_view(), name="password-reset"),
    path("forgot-password/sent/", reset_sent, name="password-reset-sent"),
    path(
        "new-password/<slug:uidb64>/<slug:token>/",
        password_views.ChooseNewPassword.as_view(),
        name="password-reset-choose",
    ),
    path("owner/<slug:token>/", views.become_owner, name="owner"),
]
