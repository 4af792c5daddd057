"""Clubs in the staff's admin pages."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.views.admin_lists import SortsByNameKeys
from tournaments.clubs import membership
from tournaments.models import Club, ClubReport


@admin.register(Club)
class ClubAdmin(SortsByNameKeys, admin.ModelAdmin[Club]):
    """Lets the staff mend a public club's words, or take it out of view."""

    list_display = ["name", "public", "created_at"]
    list_filter = ["public"]
    search_fields = ["name_key__holds", "about"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(ClubReport)
class ClubReportAdmin(admin.ModelAdmin[ClubReport]):
    """Lists reported clubs, with the actions that deal with them."""

    list_display = ["name", "club", "reporter", "made_at", "handled"]
    readonly_fields = ["name", "about", "club", "reporter", "made_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["club", "reporter"]
    ordering = ["handled", "-made_at"]
    actions = ["hide", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Make private, with a neutral name"), permissions=["change"])
    def hide(self, request: HttpRequest, reports: QuerySet[ClubReport]) -> None:
        for club in Club.objects.filter(pk__in=reports.values("club")):
            name = _("Club %(number)d") % {"number": club.pk}
            membership.set_details(club, name=name, about="", public=False)
        self.dismiss(request, reports)

    @admin.action(description=_("Leave these clubs as they are"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[ClubReport]) -> None:
        count = reports.update(handled=True)
        self.message_user(request, _("Reports dealt with: %(count)d.") % {"count": count})
