"""Clubs in the staff's admin pages."""

from django.contrib import admin
from django.http import HttpRequest

from tournaments.models import Club


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    """Lets the staff mend a public club's words, or take it out of view."""

    list_display = ["name", "public", "created_at"]
    list_filter = ["public"]
    search_fields = ["name", "about"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
