"""Why a table turns a request down. The message is for the person who asked."""


class Refusal(Exception):
    """A request that is turned down. `status` is the HTTP status to answer with."""

    status = 422


class NotAllowed(Refusal):
    """A refusal because this person may not do that at this table."""

    status = 403


class StaleRequest(Refusal):
    """A refusal because the table is not, or is no longer, as the request supposes."""

    status = 409
