using System.Collections.Generic;
using Orrery;

// Keeps a trace of its callbacks, and passes each "ball" on to Next with one added.
public class Life : Script
{
    public string Trace = "";
    public Entity Next;
    public bool Cheat;

    public override void OnCreate()
    {
        Note("create");
        After(0.05, nameof(RingBell), "ding");
    }

    public override void OnEvents(IReadOnlyList<Event> events)
    {
        foreach (var happened in events)
        {
            switch (happened)
            {
                case MessageEvent { Name: "ball", Data: long passes }:
                    Note($"ball{passes}");
                    if (Next.Alive)
                    {
                        World.Send("ball", passes + 1, Next);
                    }
                    break;
                case TriggerEnteredEvent entered:
                    Note(entered.Other.Name);
                    break;
            }
        }
    }

    public override void OnDestroy() => World.Spawn(name: $"Grave of {Entity.Name}");

    public override void Update(double dt)
    {
        Draw.Text("alive", new Vec2(0.5, 0.5));
        if (Cheat)
        {
            Entity.Transform.Position = Vec3.One;
        }
    }

    private void RingBell(string word) => Note(word);

    private void Note(string word) => Trace += $"{word}@{World.Tick()} ";
}
