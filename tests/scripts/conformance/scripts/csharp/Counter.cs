using Orrery;

public class Counter : Script
{
    public int Count;

    public override void FixedUpdate(double dt)
    {
        Count += 1; // the step
    }
}
