"""What is particular to Java."""

import subprocess

import pytest

from tests.support.languages import line_with
from tests.support.managed import Trial, awkward_project, toolchain
from tests.support.programs import orrery

SCRIPTS = {
    "scripts/Shapes.java": """
import java.util.*;
import orrery.*;

public class Shapes extends Script {
  enum Mood { CALM, VERY_CROSS }
  record Stop(Vec3 at, int pause) {}
  static class Purse { byte coins = 1; Mood mood; }

  private float maxSpeed = 1;
  Mood temper = Mood.CALM;
  final List<Stop> route = new ArrayList<>();
  Map<Integer, String[]> words = new HashMap<>();
  Purse pocket = new Purse();

  public void onCreate() {
    after(0, this::arrive, new Stop(Vec3.ONE, 2));
  }

  public void fixedUpdate(double dt) {
    maxSpeed /= 2;
    temper = Mood.VERY_CROSS;
    words.put(words.size(), new String[] {"a"});
    pocket.coins++;
    System.out.print("speed " + maxSpeed);
  }

  private void arrive(Stop stop) {
    route.add(new Stop(stop.at(), route.getFirst().pause() + stop.pause()));
  }
}
""",
    "scripts/Misuse.java": """
import java.nio.FloatBuffer;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import orrery.*;
import orrery.types.Wheel;

public class Misuse extends Script {
  static final FloatBuffer[] ESCAPED = new FloatBuffer[1];

  String test = "";
  Object kept;

  public Query query() {
    return new Query().read("Transform.position");
  }

  public void onCreate() {
    entity().add(TransformComponent.class);
  }

  public void system(double dt, Columns columns) {
    switch (test) {
      case "write" -> columns.floats("Transform.position").put(0, 1);
      case "type" -> columns.ints("Transform.position");
      case "escape" -> {
        ESCAPED[0] = columns.floats("Transform.position");
        World.send("later");
      }
      case "thread" -> CompletableFuture.runAsync(World::tick).join();
      case "lambda" -> after(1, () -> kept = 1);
      case "set" -> kept = List.of(1, new HashSet<>());
      default -> names();
    }
  }

  public void onEvents(List<Event> events) {
    ESCAPED[0].get(0);
  }

  private void names() {
    var own = entity().add(TableComponent.class);
    own.setClass_(1);
    own.setA1(2);
    own.setA1_(3);
    own.setToString_(4);
    entity().add(SuppressComponent.class).setWarnings(orrery.types.SuppressWarnings.A_1);
    entity().add(EngineComponent.class).setException(List.of(orrery.types.EngineException.TWO));
    var wheels = List.of(new Wheel().withDriven(true));
    var cart = World.spawn().add(VehicleComponent.class, Map.of("wheels", wheels));
    kept = List.of(entity().suppress().warnings(), cart.wheels().getFirst().radius() > 0);
    Table found = Commands.entityQuery(it -> it.with(List.of("Vehicle")));
    ((Table) found.get("entities", List.class).getFirst()).get("entity", Entity.class).despawn();
  }
}
""",
    "scripts/a/Twin.java": 'package a; class Twin extends orrery.Script { String side = "a"; }',
    "scripts/b/Twin.java": 'package b; class Twin extends orrery.Script { String side = "b"; }',
    "scripts/Unordered.java": """
class Unordered extends orrery.Script {
  java.util.Set<Integer> seen; // here
}
""",
    "scripts/Fixed.java": """
class Fixed extends orrery.Script {
  final int speed = 3; // here
}
""",
    "scripts/Forgetful.java": """
class Forgetful extends orrery.Script {
  void fixedUpdate(float dt) {} // here
}
""",
    "hidden/Tally.java": """
class Tally extends orrery.Script {}

class Totals {
  static int count; // here
}
""",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return awkward_project(tmp_path_factory.mktemp("java"), SCRIPTS)


@pytest.fixture(scope="module")
def game(project):
    with Trial(project) as trial:
        yield trial


def test_the_sdk_compiles_without_warnings_whatever_a_project_declares(project, tmp_path):
    orrery("sdk", project)
    folder = project / ".orrery/sdk/java"
    command = [
        *(toolchain("java")["javac"], "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"),
        *("-Xlint:all", "-Xdoclint:all,-missing", "-Werror", "-d", tmp_path),
        *(path.relative_to(folder) for path in folder.rglob("*.java")),
    ]
    variables = {"LANG": "C.UTF-8"}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr.decode()) == (0, "")


def test_awkward_names_reach_their_own_fields(game):
    reply = game.start("scripts/Misuse.java")
    assert reply["ok"], reply
    found = game.components()
    assert [found["Table"][key] for key in ("class", "a1", "a_1", "to_string")] == [1, 2, 3, 4]
    assert found["Engine"] == {"exception": ["two"]}
    assert game.state()["kept"] == ["a_1", True]


def test_fields_of_each_shape_are_state_and_the_console_is_the_log(game):
    reply = game.start("scripts/Shapes.java", max_speed=3, route=[{"at": [1, 2, 3], "pause": 5}])
    assert reply["ok"], reply
    game("sim.step", ticks=1)
    assert game.state() == {
        "max_speed": 0.75,
        "temper": "very_cross",
        "route": [
            {"at": {"$vec3": [1, 2, 3]}, "pause": 5},
            {"at": {"$vec3": [1, 1, 1]}, "pause": 7},
        ],
        "words": {"$map": [[0, ["a"]], [1, ["a"]]]},
        "pocket": {"coins": 3, "mood": None},
    }
    assert "speed 0.75" in str(game("log.read", whole=True))


def test_a_script_is_the_class_in_its_own_file(game):
    for side in "ab":
        assert game.start(f"scripts/{side}/Twin.java")["ok"]
        assert game.state() == {"side": side}


@pytest.mark.parametrize(
    ("script", "state", "words"),
    [
        ("Shapes", {"route": [{"pause": "long"}]}, "state.route[0].pause is a string"),
        ("Shapes", {"pocket": {"coins": 300}}, "state.pocket.coins is 300, which does not fit"),
        ("Shapes", {"temper": "glad"}, "state.temper is 'glad'"),
        ("Misuse", {"test": "write"}, "ReadOnlyBufferException"),
        ("Misuse", {"test": "type"}, "holds float"),
        ("Misuse", {"test": "escape"}, "Already closed"),
        ("Misuse", {"test": "thread"}, "from another thread"),
        ("Misuse", {"test": "lambda"}, "a timer can call only a method"),
        ("Misuse", {"test": "set"}, "state.kept[1] is of type HashSet"),
    ],
)
def test_a_mistake_is_named(game, script, state, words):
    assert words in game.start(f"scripts/{script}.java", **state)["error"]["message"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("scripts/Unordered.java", "cannot be of type Set<Integer>"),
        ("scripts/Fixed.java", "cannot be final"),
        ("scripts/Forgetful.java", "is named like a callback"),
        ("hidden/Tally.java", "Totals.count is static"),
    ],
)
def test_a_declaration_is_refused_at_its_line(project, game, source, words):
    error = game.start(source)["error"]
    assert words in error["message"]
    assert (error["file"], error["line"]) == (source, line_with(project / source, "// here"))
