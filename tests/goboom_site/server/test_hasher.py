"""The password hasher."""

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher

from goboom_site.server.hasher import ChildProcessHasher

pytestmark = pytest.mark.process


@pytest.mark.parametrize("password", ["knave of clubs", "valet de trèfle\0♣", ""])
def test_it_makes_and_checks_the_very_hashes_that_django_does(password):
    own, djangos = ChildProcessHasher(), Argon2PasswordHasher()
    salt = djangos.salt()
    stored = djangos.encode(password, salt)
    assert own.encode(password, salt) == stored
    assert own.verify(password, stored)
    assert not own.verify(f"{password}\0", stored)
    assert not own.must_update(stored)


def test_it_checks_a_hash_at_the_costs_that_it_was_made_with():
    cheaper = Argon2PasswordHasher()
    cheaper.memory_cost, cheaper.parallelism, cheaper.time_cost = 512, 1, 3
    assert ChildProcessHasher().verify("ace", cheaper.encode("ace", cheaper.salt()))
