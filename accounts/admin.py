from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

admin.site.unregister(Group)


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "display_name", "email", "is_active", "date_joined", "reset"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "display_name", "email"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser"]}),
        (_("Dates"), {"fields": ["date_joined", "last_login"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Other people's matches refer to the row.
        return False

    @admin.display(description=_("password"))
    def reset(self, player: Player) -> str:
        url = reverse("admin:auth_user_password_change", args=[player.pk])
        return format_html('<a href="{}">{}</a>', url, _("Reset password"))
