from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from goboom_site import views

admin.site.site_header = admin.site.site_title = _("Go Boom admin")

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("admin/", admin.site.urls),
]
