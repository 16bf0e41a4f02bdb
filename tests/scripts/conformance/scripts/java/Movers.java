import orrery.*;

public class Movers extends Script {
  int seen;
  Entity last = Entity.NONE;

  @Override
  public Query query() {
    return new Query()
        .write("Transform.position", "Mover.steps")
        .read("Mover.velocity")
        .without("Frozen");
  }

  @Override
  public void system(double dt, Columns columns) {
    var position = columns.floats("Transform.position");
    var velocity = columns.floats("Mover.velocity");
    var steps = columns.ints("Mover.steps");
    for (int i = 0; i < position.limit(); i++) {
      position.put(i, (float) (position.get(i) + velocity.get(i) * dt));
    }
    for (int i = 0; i < columns.count(); i++) {
      steps.put(i, steps.get(i) + 1);
    }
    seen = columns.count();
    if (seen > 0) {
      last = columns.entity(seen - 1);
    }
  }
}
