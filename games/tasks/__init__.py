"""Celery tasks. Each is safe to lose and safe to run twice.

Each spells out its name. Names wait in the broker across an upgrade, and choose the queue, so they
must not follow a module that moves.
"""
