"""Every sample passes its scenarios, and hides no state, from an empty cache."""

import pytest

from tests.support.programs import ROOT, copy_sample, orrery, orrery_json

SAMPLES = sorted(path.name for path in (ROOT / "samples").iterdir() if path.is_dir())


@pytest.mark.parametrize("flags", [(), ("--sync-test",)], ids=["plain", "sync"])
@pytest.mark.parametrize("name", SAMPLES)
def test_the_scenarios_pass(name, flags, tmp_path):
    project = copy_sample(name, tmp_path)
    orrery("trust", project)
    result = orrery_json("test", project, *flags)
    assert result["passed"] == len(list((project / "tests").rglob("*.json"))) > 0
