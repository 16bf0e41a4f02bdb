import pytest

from tests.cli.conftest import project
from tests.support.served import Served

__all__ = ["project"]


@pytest.fixture
def session(project):
    with Served(project) as client:
        yield client
