using System.Diagnostics;
using System.Linq;
using Orrery;

// The loop of Movers over ordinary arrays, as a baseline.
public class Bare : Script
{
    private static readonly float[] Positions = new float[30_000];
    private static readonly float[] Velocities = [.. Enumerable.Repeat(1f, Positions.Length)];

    public long Nanoseconds;

    public override void FixedUpdate(double dt)
    {
        var (position, velocity) = (Positions, Velocities);
        var start = Stopwatch.GetTimestamp();
        for (var i = 0; i < position.Length; i++)
        {
            position[i] = (float)(position[i] + velocity[i] * dt);
        }
        Nanoseconds = (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
    }
}
