import java.util.List;
import orrery.*;

/** Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added. */
public class Life extends Script {
  String trace = "";
  Entity next = Entity.NONE;
  boolean cheat;

  @Override
  public void onCreate() {
    note("create");
    after(0.05, this::ringBell, "ding");
  }

  @Override
  public void onEvents(List<Event> events) {
    for (Event event : events) {
      switch (event) {
        case MessageEvent(String name, _, Long passes) when name.equals("ball") -> {
          note("ball" + passes);
          if (next.alive()) {
            World.send("ball", passes + 1, next);
          }
        }
        case TriggerEnteredEvent entered -> note(entered.other().name());
        default -> {}
      }
    }
  }

  @Override
  public void onDestroy() {
    World.spawn(it -> it.name("Grave of " + entity().name()));
  }

  @Override
  public void update(double dt) {
    Draw.text("alive", new Vec2(0.5, 0.5));
    if (cheat) {
      entity().transform().setPosition(Vec3.ONE);
    }
  }

  private void ringBell(String word) {
    note(word);
  }

  private void note(String word) {
    trace += word + "@" + World.tick() + " ";
  }
}
