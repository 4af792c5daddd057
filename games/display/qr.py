"""QR codes."""

from collections.abc import Iterable

import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(text: str) -> SafeString:
    """Return the QR code of a text as SVG.

    The markup holds none of the text, so it is safe.
    """
    drawing = segno.make(text, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return mark_safe(drawing.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1))


def qr_codes(texts: Iterable[str]) -> list[str]:
    return [qr_code(text) for text in texts]
