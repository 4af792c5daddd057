"""Why a table turns a request down. The message is for the person who asked."""


class Refusal(Exception):
    status = 422


class NotAllowed(Refusal):
    """This person may not do that at this table."""

    status = 403


class StaleRequest(Refusal):
    """The table is not, or is no longer, as the request supposes."""

    status = 409
