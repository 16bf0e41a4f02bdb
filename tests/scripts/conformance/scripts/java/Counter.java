import orrery.Script;

public class Counter extends Script {
  int count;

  @Override
  public void fixedUpdate(double dt) {
    count += 1; // the step
  }
}
