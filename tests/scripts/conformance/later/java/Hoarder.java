import java.util.ArrayList;
import java.util.List;
import orrery.*;

public class Hoarder extends Script {
  private static final List<Entity> KEPT = new ArrayList<>();

  int count;
  String name = "";

  @Override
  public void fixedUpdate(double dt) {
    KEPT.add(entity());
    count = KEPT.size();
    name = KEPT.getFirst().name();
  }
}
