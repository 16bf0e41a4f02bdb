import pytest

from tests.support.programs import orrery
from tests.support.projects import COUNTER, ENTITIES, write_scene


@pytest.fixture
def project(tmp_path):
    """A crate with a script, above the ground, in a folder with an awkward name."""
    folder = tmp_path / "Mes jeux" / "é b"
    orrery("new", folder)
    (folder / "scripts").mkdir()
    (folder / "scripts/counter.lua").write_text(COUNTER)
    write_scene(folder, ENTITIES)
    return folder
