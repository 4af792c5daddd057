"""Bots for the child process to import."""

import time


def raises(view, chance):
    raise ValueError


def cheats(view, chance):
    return "AS"


def hangs(view, chance):
    time.sleep(60)
    return "2H"
