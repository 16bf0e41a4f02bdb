import java.util.List;
import java.util.Map;
import orrery.*;

/** Drops stars, moves them all as one system, and keeps the score. */
public class Sky extends Script {
  int board;
  String title = "";
  Color tint = Color.WHITE;
  Entity label = Entity.NONE;
  int score;

  @Override
  public Query query() {
    return new Query().write("Transform.position").read("Star.speed", "Star.board");
  }

  @Override
  public void onCreate() {
    showScore();
    after(0.1, this::dropStar);
  }

  @Override
  public void system(double dt, Columns columns) {
    var position = columns.floats("Transform.position");
    var speed = columns.floats("Star.speed");
    var boards = columns.ints("Star.board");
    for (int i = 0; i < columns.count(); i++) {
      if (boards.get(i) == board) {
        double x = position.get(3 * i);
        double y = position.get(3 * i + 1);
        position.put(3 * i, (float) Rules.inside(x + Maths.sin(y * 2) * dt));
        position.put(3 * i + 1, (float) (y - speed.get(i) * dt));
      }
    }
  }

  @Override
  public void onEvents(List<Event> events) {
    for (Event event : events) {
      if (event instanceof MessageEvent(String name, _, Long from)
          && name.equals("caught")
          && from == board) {
        score++;
        showScore();
      }
    }
  }

  private void dropStar() {
    String stream = "board " + board;
    double x = (SeededRandom.number(stream) * 2 - 1) * Rules.HALF_WIDTH;
    double speed = 2 + SeededRandom.number(stream) * 1.5;
    var position = new Vec3(x, Rules.TOP, 0);
    var components =
        Map.of(
            "Transform", Map.of("position", position, "scale", Vec3.ONE.times(0.35)),
            "MeshRenderer", Map.of("mesh", "builtin:sphere", "color", tint),
            "Star", Map.of("speed", speed, "board", board));
    World.spawn(it -> it.parent(entity()).components(components));
    after(0.5, this::dropStar);
  }

  private void showScore() {
    label.text().setText(title + "\n" + score);
  }
}
