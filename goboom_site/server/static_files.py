"""Static files under names that hash their content, so that an upgrade never meets an old script.

Each process has Django hash them in memory as it starts. So there is no step to run first, no
folder to write to, and nothing for the processes of one site to share.
"""

from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import HashedFilesMixin, staticfiles_storage
from django.core.files.storage import InMemoryStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

# Most of the libraries' bytes, and no page loads them.
NOT_HASHED = ["*.js.map", "redoc.*"]


class HashedStorage(HashedFilesMixin, InMemoryStorage):  # type: ignore[misc]
    """Gives `{% static %}` its hashed names, and holds their content by address.

    With GOBOOM_DEBUG pages get the plain names, whose files are read afresh each time.
    """

    keep_intermediate_files = False
    # Imports are followed only in the site's own scripts: Django takes a comment of htmx's for one.
    patterns = (
        ("*.css", dict(HashedFilesMixin.patterns)["*.css"]),
        ("js/*.js", HashedFilesMixin._js_module_import_aggregation_patterns[1]),  # type: ignore[attr-defined]
    )

    def __init__(self) -> None:
        super().__init__(base_url=settings.STATIC_URL)
        self.content_by_url: dict[str, bytes] = {}
        self._collect()

    def _collect(self) -> None:
        """Do what `collectstatic` does, into this storage."""
        sources: dict[str, Any] = {}
        for finder in finders.get_finders():
            for path, storage in finder.list(NOT_HASHED):
                if (name := self.clean_name(path)) not in sources:
                    sources[name] = storage, name
                    with storage.open(name) as file:
                        self.save(name, file)
        for _name, _hashed_name, outcome in self.post_process(sources):
            if isinstance(outcome, Exception):
                raise outcome
        for name in sources:
            hashed_name = self.stored_name(name)
            self.content_by_url[self.url(name, force=True)] = self.open(hashed_name).read()
            self.delete(hashed_name)
            self.delete(name)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves the hashed names from memory, to be cached for good, and the plain ones from disk."""

    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self.content_by_url = staticfiles_storage.content_by_url  # type: ignore[attr-defined]

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        url = request.path_info
        if url not in self.content_by_url or request.method not in ("GET", "HEAD"):
            return super().__call__(request)  # type: ignore[no-any-return]
        content = self.content_by_url[url]
        headers = Headers([("Content-Length", str(len(content)))])
        self.add_mime_headers(headers, url, url)
        self.add_cache_headers(headers, url, url)
        return HttpResponse(content, headers=dict(headers.items()))
