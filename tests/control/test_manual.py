import os
import re
import subprocess

from tests.support.programs import ORRERY, ROOT, environment, orrery
from tests.support.served import PATIENCE, Served


def test_the_shell_examples_run(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/agents.md").read_text(), re.DOTALL)
    assert len(blocks) == 3
    project = tmp_path / "game"
    orrery("new", project)
    with Served(project) as session:
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", "".join(blocks)],
            cwd=project,
            env=environment(PATH=f"{ORRERY.parent}:{os.environ['PATH']}"),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert session("world.list")["worlds"][0]["agent"] == "ada"
