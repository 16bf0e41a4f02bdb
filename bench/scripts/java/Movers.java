import orrery.*;

public class Movers extends Script {
  @Override
  public Query query() {
    return new Query().write("Transform.position").read("Mover.velocity");
  }

  @Override
  public void system(double dt, Columns columns) {
    var position = columns.floats("Transform.position");
    var velocity = columns.floats("Mover.velocity");
    for (int i = 0; i < position.limit(); i++) {
      position.put(i, (float) (position.get(i) + velocity.get(i) * dt));
    }
  }
}
