import pytest

from tests.cli.conftest import project
from tests.support.display import Display
from tests.support.editor import SIZE, Started, write_preferences

__all__ = ["project"]


@pytest.fixture
def display(tmp_path):
    with Display(tmp_path, SIZE) as started:
        yield started
        started.picture().save(tmp_path / "last.png")


@pytest.fixture
def config(tmp_path):
    write_preferences(tmp_path / "config")
    return tmp_path / "config"


@pytest.fixture
def editor(display, project, config, tmp_path):
    with Started(display, project, config) as started:
        yield started
        display.picture().save(tmp_path / "end.png")
