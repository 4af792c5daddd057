"""Every limit on how often or how much somebody may ask. Going past one answers 429.

`each` is for one player and `address` for everybody at one address, which may be a whole club.
"""

from django.utils.translation import gettext_lazy as _

from accounts.limits.limit import Limit, TooMany, client_address

__all__ = ["Limit", "TooMany", "client_address"]

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

SIGN_INS = Limit("sign-ins", _("Too many sign-ins."), 10 * MINUTE, address=600)
_WRONG = _("Too many wrong passwords for that username.")
# First for a username at one address, so that a stranger cannot easily lock its owner out.
WRONG_PASSWORDS = Limit("wrong-passwords", _WRONG, 10 * MINUTE, each=10)
WRONG_PASSWORDS_ANYWHERE = Limit("wrong-anywhere", _WRONG, HOUR, each=100)
PASSWORD_FORMS = Limit("passwords", _("Too many passwords."), 10 * MINUTE, each=60, address=600)
# Each sheet hashes up to 40 passwords.
SIGN_IN_CARDS = Limit("cards", _("Too many sign-in cards."), 10 * MINUTE, each=20, address=40)
RESET_MAILS = Limit("mails", _("Too many password e-mails."), HOUR, each=5, address=100)
CONFIRMATION_MAILS = Limit("confirmations", _("Too many e-mails."), HOUR, each=10, address=200)
# Whichever accounts ask, so that nobody can be pestered. A family may share the mailbox.
MAILS_TO_A_MAILBOX = Limit("mailbox", _("That address has had too many links."), DAY, each=6)
SIGN_UPS = Limit("sign-ups", _("Too many new accounts."), HOUR, address=200)
GUESTS = Limit("guests", _("Too many new guests."), HOUR, address=300)
WRONG_CODES = Limit("codes", _("Too many wrong codes."), 10 * MINUTE, address=200)
WRONG_CARDS = Limit("wrong-cards", _("Too many cards did not work."), 10 * MINUTE, address=200)

TABLES = Limit("tables", _("Too many new tables."), 10 * MINUTE, each=60, address=1000)
# Any button at a table. Each web process counts by itself, so that a move waits for no Redis.
MOVES = Limit("moves", _("Too many moves."), 10, each=100, address=3000, shared=False)
# What an open page sends by itself, to say that it is being looked at.
LOOKS = Limit("looks", _("Too many requests."), MINUTE, each=240, address=12000, shared=False)
FRIEND_REQUESTS = Limit("friends", _("Too many friend requests."), HOUR, each=120, address=2000)
PUSH_CHANGES = Limit("pushes", _("Too many changes."), 10 * MINUTE, each=60, address=2000)
PUSH_TESTS = Limit("push-tests", _("Too many tests."), 10 * MINUTE, each=10, address=200)
HINTS = Limit("hints", _("Too many hints."), MINUTE, each=40, address=600)
EXERCISES = Limit("exercises", _("Too many moves."), MINUTE, each=120, address=3000)
REVIEWS = Limit("reviews", _("Too many reviews."), HOUR, each=30, address=300)
EXPORTS = Limit("exports", _("Too many downloads."), 10 * MINUTE, each=30, address=200)
LISTS = Limit("lists", _("Too many readings of lists."), 10 * MINUTE, each=120, address=300)
# Whatever tells all of a club's members.
CLUB_NEWS = Limit("club-news", _("Too many changes and announcements."), HOUR, each=120)
# A calendar service asks for all its users from a few addresses.
CALENDARS = Limit("calendars", _("Too many requests."), 10 * MINUTE, address=1200)
API = Limit("api", _("Too many requests."), MINUTE, each=1200, address=6000)
NEW_STREAMS = Limit("streams", _("Too many pages opened."), MINUTE, each=240, address=6000)

# These count what is held at one time. LIMITS_FACTOR multiplies all but the last two.
OPEN_STREAMS = Limit("open", _("Too many pages are open. Close one."), each=30, address=1000)
WAITING_REVIEWS = Limit(
    "waiting", _("You are waiting for too many reviews. Ask again when one is ready."), each=5
)
BOTS_TABLES = Limit("seats", _("This bot is at too many tables. Finish or leave one."), each=20)
