"""The site's routes: its own, and those of each app."""

from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from goboom_site.api import api, not_found
from goboom_site.monitoring import views as monitoring
from goboom_site.owner import views as backup
from goboom_site.pages import components, home, installing, me, play
from goboom_site.personal import views as personal

admin.site.site_header = admin.site.site_title = _("Go Boom admin")

urlpatterns = [
    path("", include("games.urls")),
    path("", home.home, name="home"),
    path("play/", play.play, name="play"),
    path("me/", me.me, name="me"),
    path("components/", components.components, name="components"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
    path("healthz", monitoring.healthz, name="healthz"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("backup/", backup.download, name="backup"),
    path("backup/resume/", backup.resume_sending, name="resume-sending"),
    path("account/download/", personal.download, name="download-account"),
    path("account/delete/", personal.delete, name="delete-account"),
    path("family/<int:child>/download/", personal.download, name="download-account"),
    path("family/<int:child>/delete/", personal.delete, name="delete-account"),
    path("family/", include("goboom_site.family.urls")),
    path("clubs/", include("goboom_site.classes.urls")),
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("api/v1/", api.urls),
    path("api/<path:rest>", not_found),
    path("", include("accounts.urls")),
    path("", include("tournaments.urls")),
    path("admin/", admin.site.urls),
]
