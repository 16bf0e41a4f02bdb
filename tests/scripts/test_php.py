"""What is particular to PHP scripts."""

import os
import shutil
import subprocess

import pytest

from tests.support.languages import LANGUAGES, line_with, write_settings
from tests.support.one_script import AWKWARD_COMPONENTS, make_project, run_script
from tests.support.programs import Batch, orrery, orrery_json

STEP = "function fixedUpdate() {\n"
SYSTEM = "const QUERY = ['read' => ['Mover.velocity'], 'write' => ['Transform.scale']];\n"
SYSTEM += "function system($dt, $columns) {\n"
# The inside of a script's class, a mark on the line to blame if there is one, and what is said.
MISTAKES = {
    "slip": ("function fixed_update() {}", "fixed_update", "Did you mean 'fixedUpdate'?"),
    "generator": (STEP + "yield; }", "fixedUpdate", "would outlive its call"),
    "undeclared": (STEP + "$this->cuont = 1; }", "cuont", "Did you mean 'count'?"),
    "kind": (STEP + "$this->count = 'x'; }", "'x'", "::$count of type int"),
    "object": ("public $it;" + STEP + "$this->it = [new \\stdClass]; }", None, "state.it[0] is"),
    "unset": ("public \\Orrery\\Vec3 $home;", None, "$this->home has no value"),
    "warning": (STEP + "echo $nothing; }", "$nothing", "Undefined variable $nothing"),
    "column": (SYSTEM + "$columns->set('Mover.velocity', [1, 2, 3]); }", "->set", "read-only"),
    "place": (SYSTEM + "$columns->set('Transform.scale', [1, 'a', 3]); }", "->set", "[1] cannot"),
    "part": (STEP + "$v = new \\Orrery\\Vec3(); $v->x = 1; }", "Vec3", "Assign a new one"),
    "exit": (STEP + "exit(3); }", None, "cannot exit"),
    "fatal": (STEP + "require __FILE__; }", "class It", "Cannot redeclare class"),
    "memory": (STEP + "$this->fixedUpdate(); }", "$this->fixedUpdate", "more than 128 MB"),
}


def script(namespace, inside):
    head = f"<?php\ndeclare(strict_types=1);\nnamespace Of{namespace};\n"
    return f"{head}class It extends \\Orrery\\Script {{\npublic int $count = 0;\n{inside}\n}}\n"


FILES = {
    **{f"scripts/{name}/It.php": script(name, inside) for name, (inside, *_) in MISTAKES.items()},
    "scripts/Good.php": script("Good", STEP + "$this->count++; echo 'one ', 2; }"),
    "scripts/beside.php": "<?php return 'top';",
    "scripts/deep/beside.php": "<?php return 'deep';",
    "scripts/deep/Awkward.php": r"""
        <?php
        use Orrery\Components\{Collider, Columns, Component, LIST_, List__, None};
        use Orrery\Enums\{ColliderShape, ColumnsClass};
        use Orrery\Records\ColliderPart;
        use Orrery\Map;

        final class Awkward extends Orrery\Script {
            private ColumnsClass $class = ColumnsClass::None;
            public array $seen = [];
            public array $stillEmpty = [];

            public function __construct(public Map $visits = new Map()) {}

            public function fixedUpdate(): void {
                foreach ([new None(), new LIST_(), new List__(), new Component(any: 1)] as $one) {
                    $this->entity->add($one);
                }
                $it = $this->entity->add(new Columns(class: ColumnsClass::Class_, this_: 2));
                [$it->a1, $it->a1_, $it->list, $it->entity] = [3, 4, [], $this->entity];
                $this->class = $it->class;
                $this->visits[$it->entity] = ($this->visits[$this->entity] ?? 0) + 1;
                $parts = [new ColliderPart(shape: ColliderShape::Sphere)];
                $made = new Collider(shape: ColliderShape::Compound, parts: $parts, points: []);
                $shape = $this->entity->add($made)->parts[0]->shape;
                $this->seen = [$it->this_ + $it->a1 * $it->a1_, $shape === ColliderShape::Sphere];
                $this->seen[] = [(require 'beside.php'), (require 'scripts/beside.php')];
            }
        }
        """,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = make_project(tmp_path_factory.mktemp("php"), FILES, AWKWARD_COMPONENTS)
    write_settings(made, LANGUAGES[-1], host_memory_mb=128)
    return made


@pytest.fixture(scope="module")
def game(project):
    with Batch(project) as batch:
        yield batch


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_with_its_place_and_the_next_script_runs(game, project, name):
    source, (_, mark, words) = f"scripts/{name}/It.php", MISTAKES[name]
    error = run_script(game, source)
    assert words in error["message"] + error["hint"]
    assert (error["code"], error["file"]) == ("script_error", source)
    assert error.get("line") == (mark and line_with(project / source, mark))
    assert run_script(game, "scripts/Good.php") == {"count": 1}


def test_state_is_held_to_its_types_and_echo_logs(game):
    assert run_script(game, "scripts/Good.php", count=2.0) == {"count": 3}
    assert "one 2" in str(game("log.read", whole=True))
    error = run_script(game, "scripts/Good.php", count="2")
    assert "state.count must be int, and is '2'" in error["message"]


def test_awkward_names_maps_and_requires_work(game):
    state = run_script(game, "scripts/deep/Awkward.php", ticks=2)
    entity = game("entity.get", entity="It")["entity"]
    assert state == {
        "class": "class",
        "seen": [14, True, ["deep", "top"]],
        "still_empty": [],
        "visits": {"$map": [[{"$entity": entity}, 2]]},
    }


def test_every_class_of_the_library_and_its_bindings_loads(project):
    orrery("sdk", project)
    sdk = project / ".orrery/sdk/php"
    files = list((sdk / "src").rglob("*.php"))
    assert sdk / "src/Commands/Physics2d.php" in files
    code = "require 'autoload.php'; foreach (array_slice($argv, 1) as $one) require_once $one;"
    done = subprocess.run(["php", "-n", "-r", code, *files], cwd=sdk, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("class A { private static ?int $n = 0; }", "the static $n"),
        ("function f() { static $n = 0; }", "the static $n"),
        ("function f() { global $n; }", "the global $n"),
        ("class A { function f() {} function f() {} }", "Cannot redeclare A::f()"),
        ("class B {}", "B is declared in scripts/a.php too"),
    ],
)
def test_check_refuses_a_helper_and_runs_nothing(tmp_path, code, words):
    fine = "<?php class B { static function f($a): static { return new static($a); } } exit(1);"
    project = make_project(tmp_path, {"scripts/a.php": fine, "scripts/b.php": f"<?php\n{code}"}, {})
    report = str(orrery_json("check", project, status=1))
    assert words in report
    assert "'file': 'scripts/b.php', 'line': 2" in report


def test_doctor_says_which_part_of_the_toolchain_is_missing(tmp_path):
    for program, missing in [(None, "php was"), ("php", "headers"), ("php-config", "C compiler")]:
        if program:
            os.symlink(shutil.which(program), tmp_path / program)
        assert missing in orrery("doctor", "--json", ORRERY_TOOLCHAIN_PATH=str(tmp_path)).stdout
