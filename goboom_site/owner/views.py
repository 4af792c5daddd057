"""The page from which the owner downloads a backup."""

from collections.abc import Iterator
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import limits
from accounts.forms import OwnPasswordForm
from accounts.signing_in.sessions import signed_in_adult
from games import live
from goboom_site.backups.writing import backup_name, write_backup
from goboom_site.settings import data_folder


@never_cache
@login_required
@sensitive_post_parameters()
@limits.PASSWORD_FORMS.on_post
def download(request: HttpRequest) -> HttpResponseBase:
    """Ask for the owner's password, and then send a backup of the whole site."""
    if not (owner := signed_in_adult(request)).is_superuser:
        raise PermissionDenied
    # Asked again, since a club's laptop is left open and this file holds everything.
    form = OwnPasswordForm(request.POST if request.method == "POST" else None, owner)
    if form.is_valid():
        return live.download(request, backup_name(), "application/zip", _pieces())
    return render(request, "goboom_site/owner/backup.html", {"form": form})


def _pieces() -> Iterator[bytes]:
    # By way of a file, so that a slow reader keeps no transaction open.
    with TemporaryFile(dir=data_folder.temp_dir(settings.DATA_DIR)) as file:
        write_backup(file)
        file.seek(0)
        while piece := file.read(256 * 1024):
            yield piece
