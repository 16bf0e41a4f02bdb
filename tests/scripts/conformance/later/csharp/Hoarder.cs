using System.Collections.Generic;
using Orrery;

public class Hoarder : Script
{
    private static readonly List<Entity> Kept = [];

    public int Count;
    public string Name = "";

    public override void FixedUpdate(double dt)
    {
        Kept.Add(Entity);
        Count = Kept.Count;
        Name = Kept[0].Name;
    }
}
