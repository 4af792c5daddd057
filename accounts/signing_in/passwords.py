"""The one password validator that Django lacks."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

PASSWORD_LENGTH = 256


class MaximumLengthValidator:
    """Refuses a password longer than `PASSWORD_LENGTH`."""

    def validate(self, password: str, user: object = None) -> None:
        if len(password) > PASSWORD_LENGTH:
            raise ValidationError(self.get_help_text(), code="password_too_long")

    def get_help_text(self) -> str:
        return _("A password can have at most %(limit)d characters.") % {"limit": PASSWORD_LENGTH}
