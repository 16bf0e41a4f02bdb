"""orrery import, and what is left when it is killed."""

import json
import random
import signal
import subprocess
import time

from tests.support.programs import ORRERY, Batch, environment, orrery, orrery_json


def write_model(path, width):
    corners = (f"v 0 0 {i}\nv {width} 0 {i}\nv 0 1 {i}\nf -3 -2 -1\n" for i in range(200))
    path.write_text("".join(corners))


def make_project(folder):
    orrery("new", folder)
    (folder / "assets").mkdir(exist_ok=True)
    return folder / "assets"


def test_import_reports_each_failure_and_prunes(tmp_path):
    assets = make_project(tmp_path)
    write_model(assets / "good.obj", 1)
    (assets / "bad.png").write_text("junk")
    result = orrery_json("import", tmp_path, status=1)
    assert (result["imported"], result["failed"]) == (1, 1)
    assert result["problems"][0]["file"] == "assets/bad.png"
    (assets / "bad.png").unlink()
    write_model(assets / "good.obj", 2)
    result = orrery_json("import", tmp_path, "--prune")
    assert (result["imported"], result["pruned"]) == (1, 1)
    assert orrery("import", tmp_path).stdout == "0 imported, 1 unchanged, 0 failed\n"


def test_200_kills_lose_nothing(tmp_path):
    assets = make_project(tmp_path)
    chance = random.Random(5)
    models = [assets / f"{i}.obj" for i in range(6)]
    ids, widths, kills, window = {}, {}, 0, 0.1
    for attempt in range(2000):
        for number, model in enumerate(models):
            widths[model] = attempt * 10 + number + 1
            write_model(model, widths[model])
        # One source is new each time, so that a kill can also fall on the making of a .meta.
        (assets / "0.obj.meta").unlink(missing_ok=True)
        command = [ORRERY, "import", tmp_path]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment())
        time.sleep(chance.uniform(0, window))
        process.kill()
        killed = process.wait() == -signal.SIGKILL
        assert killed or process.returncode == 0
        # The window follows the machine's speed, so that kills reach the end of an import.
        window *= 1.01 if killed else 0.9
        kills += killed
        for meta in assets.glob("*.meta"):
            found = json.loads(meta.read_text())["id"]
            assert meta.name == "0.obj.meta" or ids.setdefault(meta, found) == found
        if kills == 200:
            break
    assert kills == 200
    assert len(list((tmp_path / "cache/cooked").iterdir())) > len(models)

    with Batch(tmp_path) as batch:
        for model, width in widths.items():
            reply = batch.reply("asset.import", path=f"assets/{model.name}")
            assert reply["result"]["bounds"]["high"][0] == width
    assert orrery_json("import", tmp_path, "--prune")["unchanged"] == len(models)
    assert len(list((tmp_path / "cache/cooked").iterdir())) == len(models)
