"""What is particular to Python scripts."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.scripts.test_manual_examples import EXAMPLE
from tests.support.languages import line_with
from tests.support.one_script import AWKWARD_COMPONENTS, make_project, run_script
from tests.support.programs import ROOT, Batch, orrery, orrery_json

HEAD = """\
import threading
from dataclasses import dataclass
from orrery import *
from orrery.components import *
import beside
@dataclass
class State:
    count: int = 0
total = 0
def counter():
    seen = 0
    def bump():
        nonlocal seen
        seen += 1  # closure
    return bump
class It(Script):
    state = State()
"""
STEP = "    def fixed_update(self):\n        "
SYSTEM = "    query = Query(read=[Mover.velocity])\n    def system(self, dt, columns):\n        "
# The rest of a script, a mark on the line to blame if there is one, and what must be said.
MISTAKES = {
    "global": (STEP + "global total\n        total += 1", "total += 1", "variable 'total'"),
    "closure": ("    bump = counter()", "# closure", "closure's variable 'seen'"),
    "class": (STEP + "It.kept = 1", "It.kept", "hidden state in 'It.kept'"),
    "module": (STEP + "beside.WHERE += 'x'", "beside.WHERE", "hidden state in 'beside.WHERE'"),
    "slip": ("    def fixedUpdate(self): pass", "fixedUpdate", "Did you mean 'fixed_update'?"),
    "generator": (STEP + "yield", "def fixed_update", "would outlive its call"),
    "attribute": (STEP + "self.count = 1", "self.count", "set self.state.count"),
    "undeclared": (STEP + "self.state.cuont = 1", None, "Did you mean 'count'?"),
    "kind": (STEP + "self.state.count = 0.5", None, "state.count must be an int, and is 0.5"),
    "thread": (STEP + "threading.Thread().start()", "Thread()", "cannot start a thread"),
    "column": (SYSTEM + "columns[Mover.velocity][0] = 1", "[0] = 1", "from read to write"),
    "part": (STEP + "Vec3().x = 1", "Vec3()", "Assign a new one"),
    "exit": (STEP + "raise SystemExit", "SystemExit", "cannot exit"),
}
FILES = {
    **{f"scripts/wrong_{name}.py": HEAD + rest + "\n" for name, (rest, *_) in MISTAKES.items()},
    "scripts/beside.py": "WHERE = 'top'",
    "scripts/deep/beside.py": "WHERE = 'deep'",
    "scripts/deep/importer.py": """
        import beside
        import scripts.beside
        from orrery import Script
        from ..beside import WHERE

        class Importer(Script):
            state = {"found": [], "hash": 0}

            def on_create(self):
                self.state["found"] = [beside.WHERE, scripts.beside.WHERE, WHERE]
                self.state["hash"] = hash("text")
                print("one", 2, end="")
        """,
    "scripts/awkward.py": """
        from dataclasses import dataclass, field

        from orrery import Script, Vec3
        from orrery.components import LIST, Collider, Columns, Component, None_
        from orrery.enums import ColliderShape, ColumnsClass
        from orrery.records import ColliderPart

        @dataclass
        class Stop:
            at: Vec3
            wait: float = 1

        @dataclass
        class State:
            class_: ColumnsClass = ColumnsClass.NONE
            stops: dict[str, list[Stop]] = field(default_factory=dict)
            seen: tuple[int, bool, bool] = (0, False, False)

        class Awkward(Script):
            state = State()

            def fixed_update(self, dt: float) -> None:
                for empty in (None_(), LIST(), Component(any=1)):
                    self.entity.add(empty)
                it = self.entity.add(Columns(class_=ColumnsClass.A_1, from_=2, self_=3, super=4))
                it.list = [it.float]
                self.state.class_ = it.class_
                stops = self.state.stops.setdefault("a", [])
                stops.append(Stop(stops[-1].at * 2 if stops else Vec3(1, 2, 3)))
                parts = [ColliderPart(shape=ColliderShape.SPHERE)]
                collider = self.entity.add(Collider(shape=ColliderShape.COMPOUND, parts=parts))
                is_sphere = collider.parts[0].shape is ColliderShape.SPHERE
                self.state.seen = (it.from_ + it.self_ + it.super, None_ in self.entity, is_sphere)
        """,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    star = json.loads((ROOT / "samples/polyglot/config/components.json").read_text())["components"]
    return make_project(tmp_path_factory.mktemp("python"), FILES, AWKWARD_COMPONENTS | star)


@pytest.fixture(scope="module")
def game(project):
    with Batch(project) as batch:
        yield batch


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_with_its_place(game, project, name):
    source, (_, mark, words) = f"scripts/wrong_{name}.py", MISTAKES[name]
    error = run_script(game, source)
    assert words in error["message"] + error["hint"]
    assert error["file"] == source
    assert error.get("line") == (mark and line_with(project / source, mark))


def test_imports_look_beside_the_file_and_in_the_root_and_print_logs(game, project):
    state = run_script(game, "scripts/deep/importer.py")
    assert state["found"] == ["deep", "top", "top"]
    assert "one 2" in str(game("log.read", whole=True))
    with Batch(project) as other:
        assert run_script(other, "scripts/deep/importer.py")["hash"] == state["hash"]
    assert not list(project.rglob("*.pyc"))


def test_awkward_names_and_nested_state_work(game):
    stops = [{"at": {"$vec3": at}, "wait": 1} for at in ([1, 2, 3], [2, 4, 6])]
    expected = {"class": "a_1", "stops": {"a": stops}, "seen": [9, True, True]}
    assert run_script(game, "scripts/awkward.py", ticks=2) == expected
    error = run_script(game, "scripts/awkward.py", stops={"a": [{"at": "here"}]})
    assert "state.stops.a[0].at must be a Vec3, and is 'here'" in error["message"]


def test_check_finds_a_syntax_error_in_a_helper_and_runs_nothing(tmp_path):
    files = {"scripts/a.py": "raise SystemExit(1)", "scripts/b.py": "x = 1\nreturn x"}
    report = str(orrery_json("check", make_project(tmp_path, files, {}), status=1))
    assert "'file': 'scripts/b.py', 'line': 2" in report
    assert "exit" not in report


def test_the_package_its_bindings_and_all_that_we_ship_pass_mypy(project, tmp_path):
    orrery("sdk", project)
    for folder in ("samples/polyglot/scripts/python", "bench/scripts/python"):
        shutil.copytree(ROOT / folder, tmp_path, dirs_exist_ok=True)
    for path, code in EXAMPLE.findall((ROOT / "docs/languages/python.md").read_text()):
        (tmp_path / path.removeprefix("scripts/")).write_text(code)
    shutil.copy(project / "scripts/awkward.py", tmp_path)
    wrong = "Awkward().state.nothing\nAwkward().entity[Columns].float = 'x'\n"
    (tmp_path / "wrong.py").write_text((tmp_path / "awkward.py").read_text() + wrong)
    command = ["mypy", "--strict", f"--cache-dir={os.devnull}", ".orrery/sdk/python", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=project, capture_output=True, text=True, timeout=300
    )
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    assert ["wrong.py" in line for line in errors] == [True, True], done.stdout + done.stderr
