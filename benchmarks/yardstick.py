"""The site's settings and addresses, and one more: a view that only finds out who is asking."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from goboom_site.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=200 if request.user.is_authenticated else 403)


def __getattr__(name: str) -> Any:
    """The addresses cannot be imported until the settings have been."""
    if name != "urlpatterns":
        raise AttributeError(name)
    from django.urls import path

    from goboom_site.urls import urlpatterns

    return [path("empty/", empty), *urlpatterns]
