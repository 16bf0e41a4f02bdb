import pytest

from tests.support.programs import copy_sample, orrery


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "game"
    orrery("new", folder)
    (folder / "scripts").mkdir(exist_ok=True)
    return folder


@pytest.fixture
def gallery(tmp_path):
    return copy_sample("widgets", tmp_path)
