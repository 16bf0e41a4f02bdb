using Orrery;

public class Counter : Script
{
    public int Total;
    public int Origin;

    public override int Version => 2;

    public override void Migrate(int version, Table old)
    {
        Total = old.Get<int>("count") * 100;
        Origin = version;
    }

    public override void FixedUpdate(double dt) => Total++;
}
