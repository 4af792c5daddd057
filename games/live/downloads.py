"""Long downloads. They take turns on one thread, so that slow clients hold up no page."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.encoding import force_bytes
from django.utils.http import content_disposition_header

from accounts import limits
from games.live.held_open import Rest, hold_open
from games.live.threads import off_loop

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="Download")


def download(
    request: HttpRequest, name: str, content_type: str, pieces: Iterable[str | bytes]
) -> StreamingHttpResponse:
    """Return a response that sends `pieces` as a file, making each only when it is wanted.

    It counts against the limit on exports.
    """
    limits.EXPORTS.spend(request)
    source, language, zone = (
        iter(pieces),
        translation.get_language(),
        timezone.get_current_timezone(),
    )

    def next_piece() -> bytes | None:
        with translation.override(language), timezone.override(zone):
            piece = next(source, None)
        return None if piece is None else force_bytes(piece)

    async def rest() -> Rest:
        while (piece := await off_loop(_thread, next_piece)) is not None:
            yield piece

    body: Iterator[bytes] = iter([]) if hold_open(request, rest()) else iter(next_piece, None)
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(body, content_type=content_type, headers=headers)
