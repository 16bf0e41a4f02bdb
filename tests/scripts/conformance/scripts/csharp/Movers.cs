using Orrery;

public class Movers : Script
{
    public int Seen;
    public Entity Last;

    public override Query Query => new()
    {
        Write = ["Transform.position", "Mover.steps"],
        Read = ["Mover.velocity"],
        Without = ["Frozen"],
    };

    public override void RunSystem(double dt, Columns columns)
    {
        var position = columns.Write<float>("Transform.position");
        var velocity = columns.Read<float>("Mover.velocity");
        for (var i = 0; i < position.Length; i++)
        {
            position[i] = (float)(position[i] + velocity[i] * dt);
        }
        foreach (ref var steps in columns.Write<int>("Mover.steps"))
        {
            steps++;
        }
        Seen = columns.Count;
        if (columns.Count > 0)
        {
            Last = columns.EntityAt(columns.Count - 1);
        }
    }
}
