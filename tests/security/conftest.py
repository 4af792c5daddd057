"""Gives each test the same world, built once."""

import pytest
from django.db import transaction

from tests.security.world import World


@pytest.fixture(scope="package")
def built_world(django_db_setup, django_db_blocker):
    """Build the world in a transaction, so no test in this folder can be a transactional one."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    return built_world
