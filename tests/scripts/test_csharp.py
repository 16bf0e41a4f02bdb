"""What is particular to C#."""

import subprocess
from pathlib import Path

import pytest

from tests.support.languages import line_with
from tests.support.managed import Trial, awkward_project, toolchain
from tests.support.programs import orrery

SCRIPTS = {
    "scripts/Shapes.cs": """
using System.Collections.Generic;
using Orrery;

public class Shapes : Script
{
    public enum Mood { Calm, VeryCross }
    public record Stop(Vec3 At, int Wait);
    public struct Purse { public byte Coins; public Mood? Mood; }

    private float _maxSpeed = 1;
    public Mood Temper { get; set; }
    public readonly List<Stop> Route = [];
    public Dictionary<int, string[]> Words = [];
    public Purse Pocket = new() { Coins = 1 };

    public override void OnCreate() => After(0, nameof(Arrive), new Stop(Vec3.One, 2));

    public override void FixedUpdate(double dt)
    {
        _maxSpeed /= 2;
        Temper = Mood.VeryCross;
        Words[Words.Count] = ["a"];
        Pocket.Coins++;
        System.Console.Write($"speed {_maxSpeed}");
    }

    private void Arrive(Stop stop) => Route.Add(stop with { Wait = Route[0].Wait + stop.Wait });
}
""",
    "scripts/Misuse.cs": """
using System;
using System.Linq;
using System.Threading.Tasks;
using Orrery;
using Orrery.Types;

public class Misuse : Script
{
    private const TaskCreationOptions OwnThread = TaskCreationOptions.LongRunning;

    public string Test = "";
    public object? Kept;

    public override Query Query => new() { Read = ["Transform.position"] };

    public override void RunSystem(double dt, Columns columns)
    {
        switch (Test)
        {
            case "write": columns.Write<Vec3>("Transform.position"); break;
            case "type": columns.Read<Vec2>("Transform.position"); break;
            case "thread": Task.Factory.StartNew(World.Tick, OwnThread).Wait(); break;
            case "delegate": Kept = new object[] { 1, new Action(OnCreate) }; break;
            default: Names(); break;
        }
    }

    private void Names()
    {
        var own = Entity.Add<TableComponent>();
        (own.Class, own.A1, own.A1_, own.ToString_) = (1, 2, 3, 4);
        Entity.Add<SuppressComponent>().Warnings = SuppressWarnings.A1_;
        Entity.Add<EngineComponent>().Exception = [Orrery.Types.EngineException.Two];
        Entity.Add<JointComponent>().Other = Entity.None;
        Entity.Remove<JointComponent>();
        Wheel[] wheels = [new() { Driven = true }];
        var cart = World.Spawn().Add<VehicleComponent>(new() { ["wheels"] = wheels });
        World.Send("names", World.With("Script").Select(one => one.Name));
        Kept = new object[] { Entity.Suppress.Warnings, cart.Wheels[0].Radius > 0 };
        World.With("Vehicle")[0].Despawn();
    }
}
""",
    "scripts/a/Twin.cs": 'namespace A; class Twin : Orrery.Script { string side = "a"; }',
    "scripts/b/Twin.cs": 'namespace B; class Twin : Orrery.Script { string side = "b"; }',
    "scripts/Unordered.cs": """
class Unordered : Orrery.Script
{
    System.Collections.Generic.HashSet<int> seen = []; // here
}
""",
    "scripts/Forgetful.cs": """
class Forgetful : Orrery.Script
{
    void FixedUpdate() { } // here
}
""",
    "hidden/Tally.cs": """
class Tally : Orrery.Script { }

static class Totals
{
    public static int Count { get; set; } // here
}
""",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return awkward_project(tmp_path_factory.mktemp("csharp"), SCRIPTS)


@pytest.fixture(scope="module")
def game(project):
    with Trial(project) as trial:
        yield trial


def test_the_sdk_compiles_without_warnings_whatever_a_project_declares(project, tmp_path):
    orrery("sdk", project)
    paths = toolchain("csharp")
    command = [
        *(paths["dotnet"], "exec", paths["csc"], "-nologo", "-noconfig", "-nostdlib", "-unsafe"),
        *("-nullable:enable", "-warn:9999", "-warnaserror", "-recurse:*.cs"),
        *(f"-out:{tmp_path}/Orrery.dll", f"-doc:{tmp_path}/Orrery.xml", "-nowarn:1573,1591"),
        *(f"-r:{file}" for file in Path(paths["references"]).glob("*.dll")),
    ]
    variables = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_gcServer": "0"}
    folder = project / ".orrery/sdk/csharp"
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, b"")


def test_awkward_names_reach_their_own_fields(game):
    reply = game.start("scripts/Misuse.cs")
    assert reply["ok"], reply
    found = game.components()
    assert [found["Table"][key] for key in ("class", "a1", "a_1", "to_string")] == [1, 2, 3, 4]
    assert found["Engine"] == {"exception": ["two"]}
    assert game.state()["kept"] == ["a_1", True]


def test_fields_of_each_shape_are_state_and_the_console_is_the_log(game):
    reply = game.start("scripts/Shapes.cs", max_speed=3, route=[{"at": [1, 2, 3], "wait": 5}])
    assert reply["ok"], reply
    game("sim.step", ticks=1)
    assert game.state() == {
        "max_speed": 0.75,
        "temper": "very_cross",
        "route": [{"at": {"$vec3": [1, 2, 3]}, "wait": 5}, {"at": {"$vec3": [1, 1, 1]}, "wait": 7}],
        "words": {"$map": [[0, ["a"]], [1, ["a"]]]},
        "pocket": {"coins": 3, "mood": None},
    }
    assert "speed 0.75" in str(game("log.read", whole=True))


def test_a_script_is_the_class_in_its_own_file(game):
    for side in "ab":
        assert game.start(f"scripts/{side}/Twin.cs")["ok"]
        assert game.state() == {"side": side}


@pytest.mark.parametrize(
    ("script", "state", "words"),
    [
        ("Shapes", {"route": [{"wait": "long"}]}, "state.route[0].wait is a string"),
        ("Shapes", {"pocket": {"coins": 300}}, "state.pocket.coins is 300, which does not fit"),
        ("Shapes", {"temper": "glad"}, "state.temper is 'glad'"),
        ("Misuse", {"test": "write"}, "Transform.position is read-only"),
        ("Misuse", {"test": "type"}, "not a Vec2"),
        ("Misuse", {"test": "thread"}, "from another thread"),
        ("Misuse", {"test": "delegate"}, "state.kept[1] is of type Action"),
    ],
)
def test_a_mistake_is_named(game, script, state, words):
    assert words in game.start(f"scripts/{script}.cs", **state)["error"]["message"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("scripts/Unordered.cs", "cannot be of type HashSet<Int32>"),
        ("scripts/Forgetful.cs", "is named like a callback"),
        ("hidden/Tally.cs", "Totals.Count is static"),
    ],
)
def test_a_declaration_is_refused_at_its_line(project, game, source, words):
    error = game.start(source)["error"]
    assert words in error["message"]
    assert (error["file"], error["line"]) == (source, line_with(project / source, "// here"))
