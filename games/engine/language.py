"""Translation for the engine, which marks its words but is given its translator from outside."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    """Set the function that translates the engine's words. Until then they stay English."""
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a message that is translated later, once the reader is known."""
    return message
