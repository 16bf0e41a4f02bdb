using System.Linq;
using Orrery;

// Catches stars. It chases the lowest one until the player takes over.
public class Basket : Script
{
    public double Speed = 3;
    public bool Steered;

    public override void FixedUpdate(double dt)
    {
        var transform = Entity.Transform;
        double x = transform.Position.X;
        double goal = x, lowest = Rules.Top;
        foreach (var star in Entity.Parent.Children.Where(child => child.Has<StarComponent>()))
        {
            var at = star.Transform.Position;
            if ((at - transform.Position).Length < Rules.Reach)
            {
                World.Send("caught", star.Star.Board);
                star.Despawn();
            }
            else if (at.Y < -0.5)
            {
                star.Despawn();
            }
            else if (at.Y > 0 && at.Y < lowest)
            {
                (goal, lowest) = (at.X, at.Y);
            }
        }

        double push = Input.Vector("move").X;
        Steered |= push != 0;
        if (!Steered)
        {
            push = Maths.Clamp((goal - x) * 4, -1, 1);
        }
        transform.Position = new Vec3(Rules.Inside(x + push * Speed * dt), 0, 0);
        transform.Rotation = transform.Rotation.Lerp(Quat.Euler(0, 0, push * -0.3), 0.2);
    }
}
