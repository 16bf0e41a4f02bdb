import shutil
from pathlib import Path

import pytest

from tests.support.programs import orrery, orrery_json


@pytest.fixture
def gallery(tmp_path):
    """A project whose scene has a little of each kind of light and effect."""
    project = tmp_path / "gallery"
    orrery("new", project)
    shutil.copy(Path(__file__).with_name("gallery.scene"), project / "scenes/main.scene")
    return project


@pytest.fixture(scope="session")
def gl():
    gpus = orrery_json("doctor")["gpus"]
    if not any(gpu["backend"] == "gl" and "rejected" not in gpu for gpu in gpus):
        pytest.skip("needs an OpenGL driver for EGL, such as Mesa's")
