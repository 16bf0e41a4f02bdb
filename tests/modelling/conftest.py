import pytest

from tests.support.programs import orrery


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Mes jeux" / "é b"
    orrery("new", folder)
    return folder
