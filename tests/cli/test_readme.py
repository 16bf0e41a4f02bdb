"""The README's walk through a first scene, with its own text."""

import json
import re

from tests.support.programs import ROOT, orrery


def test_a_newcomer_gets_their_own_scripted_scene(tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    text = dict(blocks)
    orrery("new", tmp_path)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scenes/main.scene").write_text(text["json"])
    (tmp_path / "scripts/ball.lua").write_text(text["lua"])
    requests = "".join(line for line in text["sh"].splitlines(True) if line.startswith("{"))
    replies = orrery("batch", ".", text=requests, cwd=tmp_path).stdout.splitlines()

    differences = json.loads(replies[-2])["result"]["differences"]
    found = {(row["name"], row["field"]): (row["a"], row["b"]) for row in differences}
    assert found["Score", "text"] == ("Jumps: 0", "Jumps: 1")
    resting, jumping = found["Ball", "position"]
    assert jumping[1] > resting[1] + 1
    assert (tmp_path / "jump.png").stat().st_size > 10_000
