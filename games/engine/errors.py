"""What the engine refuses. Every message is fit to show to a child."""


class RuleError(ValueError):
    """The base class of everything that the engine refuses."""


class BadRules(RuleError):
    """Options that make no game. `option` names the one to change."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


class BadDeal(RuleError):
    """A pack or a dealer that does not belong to this game."""


class UnreadableMove(RuleError):
    """Text that is no move in any position."""


class IllegalMove(RuleError):
    """A move that the rules do not allow now."""
