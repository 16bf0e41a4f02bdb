using System;
using System.Collections.Generic;
using Orrery;
using Orrery.Types;

namespace Conformance;

// Does what Test names, and leaves what it saw in Result.
public class Probe : Script
{
    public string Test = "";
    public object? Given = 0;
    public Entity Target;
    public object? Result = 0;

    public override void FixedUpdate(double dt)
    {
        Result = Test switch
        {
            "echo" => Echo(),
            "values" => Values(),
            "fields" => Fields(),
            "entities" => Entities(),
            "services" => Services(),
            "maths" => Arithmetic(),
            "turns" => Turns(),
            "caught" => Caught(),
            "raise" => Raise(),
            "stale" => Stale(),
            "not_a_number" => Maths.Log(-1),
            "spin" => Spin(),
            "hog" => Hog(),
            _ => throw new ArgumentException($"there is no test '{Test}'"),
        };
    }

    private object? Echo()
    {
        var given = Given;
        Given = 0;
        return given;
    }

    private object[] Values() =>
    [
        true, -7, ulong.MaxValue, 0.1, double.PositiveInfinity, "né", new byte[] { 0, 255 },
        new Vec2(1, 2), new Vec3(1, 2, 3), new Vec4(1, 2, 3, 4), Quat.Identity,
        new Color(1, 0.5, 0), Matrix.From(new Vec3(1, 2, 3), Quat.Identity, new Vec3(2, 2, 2)), Entity,
        new Asset("assets/notes.txt"), new Table { ["b"] = new[] { 1, 2 }, ["a"] = "x" },
        Helper.Twice(21),
    ];

    private object?[][] Fields()
    {
        var kinds = Entity.Kinds;
        object?[] before =
        [
            kinds.Ratio, kinds.Label, kinds.Place, kinds.Mood == KindsMood.Calm, kinds.Other.IsNone,
        ];
        kinds.Flag = true;
        kinds.Count += 5;
        kinds.Wide = -1234567890123;
        kinds.Mask = 9223372036854775809;
        kinds.Ratio = 0.25f;
        kinds.Exact = 0.1;
        kinds.Label += "e";
        kinds.Data = [1, 2];
        kinds.Flat = new(4, 5);
        kinds.Place *= 2;
        kinds.Turn = new(0, 2, 0, 0);
        kinds.Tint = new(0, 1, 0, 0.5);
        kinds.Frame = Matrix.From(new Vec3(7, 8, 9));
        kinds.Other = Entity;
        kinds.File = "assets/notes.txt";
        kinds.Mood = KindsMood.VeryCross;
        kinds.Path = [new(1, 0, 0), new(0, 1, 0)];
        kinds.Extra = new Table { ["deep"] = 3 };
        return
        [
            before,
            [
                kinds.Flag, kinds.Count, kinds.Wide, kinds.Mask, kinds.Ratio, kinds.Exact,
                kinds.Label, kinds.Data, kinds.Flat, kinds.Place, kinds.Turn, kinds.Tint,
                kinds.Frame, kinds.Other, kinds.File, kinds.Mood == KindsMood.VeryCross,
                kinds.Path, kinds.Extra,
            ],
        ];
    }

    private List<object> Entities()
    {
        Entity.Transform.Position = new(10, 0, 0);
        var child = World.Spawn(
            name: "Child",
            parent: Entity,
            components: new() { ["Transform"] = new { position = new Vec3(0, 1, 0) } });
        List<object> seen =
            [child.Name, child.Parent == Entity, Entity.Children.Count, child.WorldPosition];
        Entity.Transform.Position = new(20, 0, 0);
        seen.Add(child.WorldPosition);
        seen.Add(child.Has<MoverComponent>());
        child.Add<MoverComponent>(new() { ["velocity"] = new Vec3(0, 0, 3) });
        seen.Add(child.Mover.Velocity);
        seen.Add(World.With("Mover", "Transform").Count);
        child.Remove<MoverComponent>();
        seen.Add(child.Has<MoverComponent>());
        child.Teleport(new(0, 5, 0));
        seen.Add(child.Transform.Position);
        seen.Add(World.Find("Child") == child);
        seen.Add(World.Find("Nobody").IsNone);
        Target.Despawn();
        seen.Add(Target.Alive);
        return seen;
    }

    private object[] Services()
    {
        var hit = Physics.Raycast(new(0, 9, 0), new(0, -1, 0))!;
        Log.Info("from the probe");
        return
        [
            Input.Vector("move"), Input.Pressed("jump"), hit.Name, hit.Point, hit.Distance,
            Physics.Raycast(new(0, 9, 0), new(0, 1, 0)) == null, World.Tick(), World.Time(),
            SeededRandom.Number("dice"), SeededRandom.Integer(1, 1000, "dice"),
            Assets.Text("assets/notes.txt"), Commands.EntityGet(Entity).Get<string>("name"),
        ];
    }

    private static object[] Arithmetic()
    {
        Vec3 a = new(0.1, 0.2, 0.3), b = new(-1.7, 2.9, 0.6);
        Quat p = Quat.Euler(0.3, 0.5, 0.7), q = Quat.AxisAngle(b, 1.1);
        var m = Matrix.From(a, p, new Vec3(1, 2, 3));
        return
        [
            Maths.Sin(0.7), Maths.Cos(0.7), Maths.Tan(0.7), Maths.Asin(0.7), Maths.Acos(0.7),
            Maths.Exp(0.7), Maths.Log(0.7), Maths.Atan2(0.7, -0.2), Maths.Pow(0.7, 1.3),
            a + b, a - b, a * b, a * 0.7, a / 0.7, -a, a.Dot(b), a.Cross(b), b.Length,
            b.Normalized(), a.Lerp(b, 0.3), new Vec2(0.1, 0.7).Normalized(),
            p * q, p * b, p.Inverse(), p.Lerp(q, 0.3), Quat.LookAlong(b), m * b, m * m, m.Inverse(),
        ];
    }

    // Each of many adds to one counter, and sees what those before it wrote.
    private int Turns()
    {
        Target.Kinds.Count++;
        return Target.Kinds.Count;
    }

    private object[] Caught()
    {
        try
        {
            Entity.Kinds.Count = 1001;
            return [true];
        }
        catch (EngineException problem)
        {
            return [false, problem.Message.Contains("at most 1000"), Entity.Kinds.Count];
        }
    }

    private static int Raise()
    {
        Helper.Fail(); // the caller
        return 0;
    }

    private Vec3 Stale() => Target.Transform.Position; // the stale read

    private static int Spin()
    {
        while (true)
        {
        }
    }

    private static int Hog()
    {
        List<string> kept = [];
        while (true)
        {
            kept.Add(new string('x', 1_000_000));
        }
    }
}
