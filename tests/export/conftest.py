import pytest

from tests.support.programs import orrery
from tests.support.projects import COUNTER, ENTITIES, write_scene


@pytest.fixture
def project(tmp_path):
    """A crate with a script."""
    folder = tmp_path / "Mes jeux" / "Crates"
    orrery("new", folder)
    for name in ("assets", "scripts"):
        (folder / name).mkdir()
    (folder / "scripts/counter.lua").write_text(COUNTER)
    write_scene(folder, ENTITIES)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "à jouer" / "é b"
