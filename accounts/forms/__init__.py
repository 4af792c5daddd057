"""The forms for signing up and in, passwords, one's own account and a child's."""

from accounts.forms.account import (
    AccountForm,
    ChangePasswordForm,
    ChildForm,
    DeleteForm,
    NameField,
    NicknameForm,
    OwnPasswordForm,
    PreferencesForm,
    ResetPasswordForm,
    SetPasswordForm,
    SignInForm,
    SignUpForm,
    TokenForm,
)

__all__ = [
    "AccountForm",
    "ChangePasswordForm",
    "ChildForm",
    "DeleteForm",
    "NameField",
    "NicknameForm",
    "OwnPasswordForm",
    "PreferencesForm",
    "ResetPasswordForm",
    "SetPasswordForm",
    "SignInForm",
    "SignUpForm",
    "TokenForm",
]
