import pytest

from tests.render.conftest import gl  # noqa: F401
from tests.support.programs import orrery


@pytest.fixture
def project(tmp_path):
    orrery("new", tmp_path / "land")
    return tmp_path / "land"
