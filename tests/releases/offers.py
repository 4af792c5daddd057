"""Listing what a checkout offers, and finding what a later one has broken."""

import json
import socket
import subprocess
import sys
from pathlib import Path


def offers_of(checkout, site, sessions, requests=()):
    """Run `describe.py` in a checkout, on a site that holds a sample."""
    # The form for a forgotten password is offered only where there is a mail server.
    with socket.create_server(("127.0.0.1", 0)) as mail:
        settings = {"EMAIL_URL": f"smtp://127.0.0.1:{mail.getsockname()[1]}"}
        result = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("describe.py")],
            input=json.dumps({"sessions": sessions, "requests": list(requests)}),
            env=site.env | settings | {"PYTHONPATH": str(checkout)},
            cwd=checkout,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def broken(released, today):
    """Say what would stop a program written against one section of a release's offers.

    Things and facts may be added, but not lost. A fact that starts with "needs" is a demand on the
    caller, so it may be lost, but not added.
    """
    faults = []
    for thing, facts in released.items():
        if thing not in today:
            faults += [f"{thing} is gone"]
            continue
        lost = [fact for fact in facts if fact not in today[thing]]
        added = [fact for fact in today[thing] if fact not in facts]
        faults += [f"{thing}: no longer {fact}" for fact in lost if not fact.startswith("needs ")]
        faults += [f"{thing}: now {fact}" for fact in added if fact.startswith("needs ")]
    return faults
