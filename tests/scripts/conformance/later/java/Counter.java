import orrery.*;

public class Counter extends Script {
  int total;
  int origin;

  @Override
  public int version() {
    return 2;
  }

  @Override
  public void migrate(int version, Table old) {
    total = old.get("count", int.class) * 100;
    origin = version;
  }

  @Override
  public void fixedUpdate(double dt) {
    total++;
  }
}
