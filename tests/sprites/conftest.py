import pytest

from tests.support.flat import make_project, playing


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path)


@pytest.fixture
def game(project):
    with playing(project) as session:
        yield session
