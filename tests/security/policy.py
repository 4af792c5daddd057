"""Defines the words in which `expected` says who may do what."""

from typing import NamedTuple

from tests.security.world import ROLES

# An outcome is one of these, or a status. Only DONE may change the database.
OK = 200
DONE = "done"
REDIRECT = "redirect"
SIGN_IN = "sign-in"


def everyone(outcome, **but):
    assert but.keys() <= set(ROLES)
    return dict.fromkeys(ROLES, outcome) | but


def only(*roles, get=DONE, others=403, **but):
    return everyone(others, **dict.fromkeys(roles, get) | but)


NO_ACCOUNT = {"anonymous": SIGN_IN, "guest": SIGN_IN}
WRONG_METHOD = everyone(405)
ANYONE = everyone(OK)
ANYONE_DOES = everyone(DONE)
ACCOUNTS = ANYONE | NO_ACCOUNT
ACCOUNTS_DO = ANYONE_DOES | NO_ACCOUNT
ADULTS = ACCOUNTS | {"child": 403}
ADULTS_DO = ACCOUNTS_DO | {"child": 403}
PARENT = only("member", get=OK, others=404, child=403, **NO_ACCOUNT)
PARENT_DOES = PARENT | {"member": DONE}
FAMILY = only("member", "child", get=OK, others=404)

HOST_DOES = only("member")
SEATED_DO = only("guest", "member", "child")
KEEPER_DOES = only("member", others=404)

# A private club is not there for those outside it, though signing in might change that.
MEMBERS = everyone(OK, outsider=404, **NO_ACCOUNT)
ORGANISER = MEMBERS | {"member": 403, "child": 403}
MEMBERS_DO = only("member", "child", "organiser", others=404)
ORGANISER_DOES = MEMBERS_DO | {"member": 403, "child": 403}
FOR_THE_CHILD = MEMBERS_DO  # the child itself, its parent, or an organiser

# In the API, a guest and a child can have no token.
TOKENS = only("outsider", "member", "organiser", get=OK, others=401)
BOTS_ONLY = only("outsider", "member", "organiser", get=403, others=401)
MEMBERS_TOKENS = only("member", "organiser", get=OK, others=404)
PLAYERS_TOKEN = only("member", get=OK, others=404)


class Row(NamedTuple):
    address: str
    get: dict
    post: dict
    data: dict


def form(address, get, post, data=None):
    return Row(address, get, post, data or {})


def page(address, get=ANYONE):
    return form(address, get, WRONG_METHOD)


def button(address, post, data=None):
    return form(address, WRONG_METHOD, post, data)


def pages(start, ends, get=ANYONE):
    """Return a page for each of `ends`, which spaces separate. A dot stands for `start` itself."""
    return [page(start + ("" if end == "." else end), get) for end in ends.split()]
