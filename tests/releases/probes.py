"""The requests that make each view read its form's fields."""

import re
from itertools import product

from tests.releases.using import code_of

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
NAMED_GROUP = re.compile(r"\(\?P(<\w+>)[^)]*\)")
NOT_PROBED = re.compile(r"^/api/|stream/$|^/admin/(?!.*(add|change|password|login)/$)")
PRESETS = ("quick", "match", "little", "party", "duel", "eights")
GAMES = ("classic", "duel", "eights")
# Some fields are read only once others are right. By how the route ends.
BODIES = {
    "/tables/new/": [f"preset={preset}" for preset in PRESETS],
    "/pad/": [f"preset={preset}&others=A,B" for preset in PRESETS],
    "/pad/<slug:code>/": ["do=remove&number=1"],
    "/events/new/": [f"preset={game}&name=A&format=swiss" for game in GAMES],
    "<slug:code>/edit/": [f"preset={game}&name=A&format=swiss" for game in GAMES],
    "/door/": ["person=1", f"name=A&key={'a' * 12}"],
    "/correct/": ["place-0=1&place-1=2&reason=A&do=apply"],
    "/undo/": ["id={correction}&do=apply"],
    "/family/<int:pk>/": ["display_name=A", "new_password1=A"],
}


def probes(site, sample, route):
    """Requests for one route, at each of the sample's things that it might be about."""
    if NOT_PROBED.search(route):
        return
    ((correction,),) = site.sql("SELECT entry_id FROM tournaments_correction")
    bodies = [one for end, listed in BODIES.items() if route.endswith(end) for one in listed]
    for address, who in product(_addresses(sample, route), ("ann", "stranger")):
        yield f"{who} GET {address}"
        for body in ("", *bodies):
            yield f"{who} POST {address} {body.format(correction=correction)}".strip()
        if address == "/join/":
            yield f"{who} GET {address}?code=1"


def _addresses(sample, route):
    tables = [sample["waiting"], sample["playing"], sample["finished"]["classic"]]
    events = [sample["room"], sample["online"], sample["coming"]]
    codes = {"tables": tables, "events": events, "clubs": [sample["club"]], "pad": [sample["pad"]]}
    values = {
        "code": list(map(code_of, codes.get(route.split("/")[1], []))),
        "pk": sorted({1, sample["child"], sample["corrected"], sample["still_out"]}),
        "child": [sample["child"]],
        "key": [code_of(sample["seat"])],
        "username": ["sample-ben"],
        "game": ["classic"],
        "ending": ["csv"],
    }
    plain = NAMED_GROUP.sub(r"\1", route).replace("\\", "").removesuffix("$")
    for chosen in product(*(values.get(name, [1]) for name in PARAMETER.findall(plain))):
        yield PARAMETER.sub("{}", plain).format(*chosen)


def worth_keeping(requests, fields):
    """Of one route's requests, those that show a field which no earlier one with its method did."""
    seen = set()
    for request in requests:
        read = {(request.split()[1], fact) for fact in fields[request]}
        if read - seen:
            yield request
        seen |= read
