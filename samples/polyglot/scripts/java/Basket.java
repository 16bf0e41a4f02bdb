import orrery.*;

/** Catches stars. It chases the lowest one until the player takes over. */
public class Basket extends Script {
  double speed = 3;
  boolean steered;

  @Override
  public void fixedUpdate(double dt) {
    var transform = entity().transform();
    double x = transform.position().x();
    double goal = x;
    double lowest = Rules.TOP;
    for (Entity star : entity().parent().children()) {
      if (!star.has(StarComponent.class)) {
        continue;
      }
      Vec3 at = star.transform().position();
      if (at.minus(transform.position()).length() < Rules.REACH) {
        World.send("caught", star.star().board());
        star.despawn();
      } else if (at.y() < -0.5) {
        star.despawn();
      } else if (at.y() > 0 && at.y() < lowest) {
        goal = at.x();
        lowest = at.y();
      }
    }

    double push = Input.vector("move").x();
    steered |= push != 0;
    if (!steered) {
      push = Maths.clamp((goal - x) * 4, -1, 1);
    }
    transform.setPosition(new Vec3(Rules.inside(x + push * speed * dt), 0, 0));
    transform.setRotation(transform.rotation().lerp(Quat.euler(0, 0, push * -0.3), 0.2));
  }
}
