"""An export finds the trees that a tree includes."""

from tests.support.exports import content_of, quick_export, write_json
from tests.support.languages import write_scene
from tests.support.programs import orrery


def test_an_included_tree_is_shipped_and_an_unused_one_is_not(tmp_path):
    project = tmp_path / "game"
    orrery("new", project)
    write_json(project / "trees/main.tree", "tree", root={"tree": "trees/part.tree"})
    write_json(project / "trees/part.tree", "tree", root={"wander": 3})
    write_json(project / "trees/unused.tree", "tree", root={"wait": 1})
    parts = {"NavAgent": {}, "Behavior": {"tree": "trees/main.tree"}, "Camera": {}}
    write_scene(project, [{"components": parts}, {"components": {"NavGrid": {"size": [9, 9]}}}])
    shipped = content_of(quick_export(project, tmp_path / "out"))
    assert {path for path in shipped if path.endswith(".tree")} == {
        "trees/main.tree",
        "trees/part.tree",
    }
