"""samples/polyglot: one game in nine languages."""

import pytest

from tests.support.languages import LANGUAGES, LUA, each, installed, require
from tests.support.programs import Batch, copy_sample, orrery


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = copy_sample("polyglot", tmp_path_factory.mktemp("polyglot"))
    orrery("trust", copy)
    return copy


@each(LANGUAGES[1:])
def language(request):
    return request.param


def play(project, language):
    """JSON has each float's shortest decimal, so equal text means equal bits."""
    with Batch(project, "--scene", f"scenes/{language.name}.scene") as game:
        game("sim.step", ticks=500)
        game("input.set", action="move", value=[-0.7, 0])
        game("sim.step", ticks=100)
        found = game("entity.query", limit=1000, **{"with": ["Transform"]})["entities"]
        score = game("entity.get", entity="Sky")["components"]["Script"]["state"]["score"]
    return score, [(one["entity"], repr(one["components"]["Transform"])) for one in found]


@pytest.fixture(scope="module")
def in_lua(project):
    return play(project, LUA)


def test_each_language_gives_luas_transforms_after_600_ticks(project, language, in_lua):
    require(language)
    assert in_lua[0] >= 5
    assert len(in_lua[1]) >= 10
    assert play(project, language) == in_lua


def test_the_start_scene_mixes_every_language_that_is_installed(project):
    with Batch(project) as game:
        game("sim.step", ticks=400)

        def state(name):
            return game("entity.get", entity=name)["components"]["Script"]["state"]

        scores = {one.name: state(f"Sky {one.name}").get("score", 0) for one in LANGUAGES}
        assert {name for name, score in scores.items() if score > 0} == installed()
        assert state("Total")["caught"] == sum(scores.values())
