"""The admin's pages for players and reported names."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Report
from accounts.views.admin_lists import SortsByNameKeys

admin.site.unregister(Group)


@admin.register(Player)
class PlayerAdmin(SortsByNameKeys, UserAdmin[Player]):
    """Lists the accounts, without guests or deleted ones, and resets their passwords."""

    list_display = ["username", "display_name", "email", "is_active", "date_joined", "reset"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username_key__holds", "display_name_key__holds", "email"]
    ordering = ["username_key"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser"]}),
        (_("Dates"), {"fields": ["date_joined", "last_login"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False, is_deleted=False)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Other people's matches refer to the row.
        return False

    @admin.display(description=_("password"))
    def reset(self, player: Player) -> str:
        """Return a link to the form that sets the player's password."""
        url = reverse("admin:auth_user_password_change", args=[player.pk])
        return format_html('<a href="{}">{}</a>', url, _("Reset password"))


@admin.register(Report)
class ReportAdmin(SortsByNameKeys, admin.ModelAdmin[Report]):
    """Lists reported names, with the actions that deal with them."""

    list_display = ["name", "player", "reporter", "made_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["player", "reporter"]
    ordering = ["handled", "-made_at"]
    readonly_fields = ["name", "player", "reporter", "made_at", "handled"]
    actions = ["rename", "suspend", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Give these players a neutral name"), permissions=["change"])
    def rename(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for player in Player.objects.filter(pk__in=reports.values("player")):
            player.display_name = _("Player %(number)d") % {"number": player.pk}
            # The names that they typed for others on their device.
            player.shared_seats.filter(player=None).update(label=player.display_name)
            player.save(update_fields=["display_name"])  # last, since it redraws their tables
        self.dismiss(request, reports)

    @admin.action(description=_("Suspend these players"), permissions=["change"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        # Never the staff, so that a site cannot lock out its own owner.
        players = Player.objects.filter(pk__in=reports.values("player"), is_staff=False)
        for player in players:  # one by one, so that whatever listens for a save hears of it
            player.is_active = False
            player.save(update_fields=["is_active"])
        self.dismiss(request, reports)

    @admin.action(description=_("Leave these names as they are"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        count = reports.update(handled=True)
        self.message_user(request, _("Reports dealt with: %(count)d.") % {"count": count})
