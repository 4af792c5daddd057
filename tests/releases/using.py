"""Using a site over HTTP alone, so that the same steps suit a release and today's code."""

from tests.rig.pages import Page
from tests.rig.services import eventually
from tests.rig.visitors import Visitor

ONWARD_BUTTONS = ("arrive", "take-screen")  # the next round is dealt unasked


def returning(site, session):
    """A visitor whose browser has kept this session's cookie."""
    visitor = Visitor(site)
    visitor.http.cookies.set("sessionid", session)
    return visitor


def send(visitor, path, **fields):
    """Post a form that must be taken, and return the path that it leads on to."""
    response = visitor.post(path, **fields)
    assert response.history, f"{path} answered {response.status_code}: {Page(response).text}"
    return response.raise_for_status().url.path


def take_a_step(visitor, table):
    """Make a move or press on, if the table lets this visitor. Returns its status before that."""
    page = visitor.page(table)
    if page.moves:
        send(visitor, f"{table}move/", move=page.moves[0], version=page.version)
    elif buttons := [one for name in ONWARD_BUTTONS for one in page.find(id=name)]:
        button = buttons[0]
        fields = {button["name"]: button["value"]} if "name" in button else {}
        send(visitor, button["formaction"], **fields)
    return page.status


def play_out(table, *visitors):
    eventually(lambda: {take_a_step(one, table) for one in visitors} == {"finished"}, seconds=90)


def called_to(visitor):
    """The path of the event's table that waits for this visitor, once there is one."""
    return eventually(lambda: visitor.http.get("/called/").json()["table"])


def confirm(visitor, path, **fields):
    """Send a correction, or its undoing, and accept the preview."""
    (seen,) = Page(visitor.post(path, **fields)).find(name="seen")
    send(visitor, path, **fields, do="apply", seen=seen["value"])


def code_of(path):
    return path.rstrip("/").rsplit("/", 1)[1]


def seed_for(site, ticket):
    """Open a table with a shuffle ticket. Returns the seal that it shows, and its seed."""
    visitor = Visitor(site)
    table = send(visitor, "/play-now/", ticket=ticket, luck="0" * 32)
    ((seed,),) = site.sql("SELECT seed FROM games_match WHERE code = %s", code_of(table))
    return {"seal": visitor.page(table).find(id="table")[0]["data-seal"], "seed": seed}
