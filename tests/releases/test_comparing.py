"""Which changes to a function count as breaking it."""

import pytest

from tests.releases.describe import arguments
from tests.releases.offers import broken

RELEASED = {"deal": arguments(lambda rules, dealer=0: None)}


@pytest.mark.parametrize(
    "later",
    [
        lambda rules, dealer=0, pack=None: None,
        lambda rules, dealer=0, *, pack=None: None,
        lambda rules=None, dealer=0: None,
    ],
)
def test_a_function_may_take_more_and_need_less(later):
    assert broken(RELEASED, {"deal": arguments(later), "play": ["needs move"]}) == []


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        (lambda rules: None, "no longer takes dealer="),
        (lambda options, dealer=0: None, "no longer takes rules="),
        (lambda rules, /, dealer=0: None, "no longer takes rules="),
        (lambda rules, pack=None, dealer=0: None, "no longer takes dealer at 1"),
        (lambda rules, *, dealer=0: None, "no longer takes dealer at 1"),
        (lambda rules, dealer=1: None, "no longer defaults dealer to 0"),
        (lambda rules, dealer: None, "now needs dealer"),
        (lambda rules, dealer=0, *, pack: None, "now needs pack"),
    ],
)
def test_any_change_that_an_old_call_would_meet_is_a_fault(later, fault):
    assert f"deal: {fault}" in broken(RELEASED, {"deal": arguments(later)})


def test_a_thing_that_is_gone_is_a_fault():
    assert broken(RELEASED, {}) == ["deal is gone"]
