import pytest

from tests.support.programs import orrery
from tests.support.sounds import write_tone


@pytest.fixture
def project(tmp_path):
    """With assets/hum.wav, which is two tones, in a folder with an awkward name."""
    folder = tmp_path / "Mes jeux" / "é b"
    orrery("new", folder)
    (folder / "scripts").mkdir()
    write_tone(folder / "assets/hum.wav", 480, 9600)
    return folder
