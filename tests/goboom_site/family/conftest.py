import pytest

from tests.conftest import account


@pytest.fixture
def kit(ann):
    return account("Kit", parent=ann)


@pytest.fixture
def lou(ben):
    return account("Lou", parent=ben)
