using Orrery;

public class Movers : Script
{
    public override Query Query =>
        new() { Write = ["Transform.position"], Read = ["Mover.velocity"] };

    public override void RunSystem(double dt, Columns columns)
    {
        var position = columns.Write<float>("Transform.position");
        var velocity = columns.Read<float>("Mover.velocity");
        for (var i = 0; i < position.Length; i++)
        {
            position[i] = (float)(position[i] + velocity[i] * dt);
        }
    }
}
