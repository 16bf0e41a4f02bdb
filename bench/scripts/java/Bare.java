import java.util.Arrays;
import orrery.Script;

/** The loop of Movers over ordinary arrays, as a baseline. */
public class Bare extends Script {
  private static final float[] POSITIONS = new float[30_000];
  private static final float[] VELOCITIES = new float[30_000];

  static {
    Arrays.fill(VELOCITIES, 1);
  }

  long nanoseconds;

  @Override
  public void fixedUpdate(double dt) {
    long start = System.nanoTime();
    move(POSITIONS, VELOCITIES, dt);
    nanoseconds = System.nanoTime() - start;
  }

  private static void move(float[] position, float[] velocity, double dt) {
    for (int i = 0; i < position.length; i++) {
      position[i] = (float) (position[i] + velocity[i] * dt);
    }
  }
}
