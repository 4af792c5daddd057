"""The table that a teacher deals to a class."""

from games.kinds.base import TableKind


class FriendlyTable(TableKind):
    """A table that is dealt as it opens. The teacher seats the next, so there is no rematch."""

    assigns_seats = True
    has_host = False
    offers_rematch = False  # to which classmates could not invite each other
