package conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import orrery.*;
import orrery.types.Hit;
import orrery.types.KindsMood;

/** Does what `test` names, and leaves what it saw in `result`. */
public class Probe extends Script {
  String test = "";
  Object given = 0;
  Entity target = Entity.NONE;
  Object result = 0;

  @Override
  public void fixedUpdate(double dt) {
    result =
        switch (test) {
          case "echo" -> echo();
          case "values" -> values();
          case "fields" -> fields();
          case "entities" -> entities();
          case "services" -> services();
          case "maths" -> maths();
          case "turns" -> turns();
          case "caught" -> caught();
          case "raise" -> raise();
          case "stale" -> stale();
          case "not_a_number" -> Maths.log(-1);
          case "spin" -> spin();
          case "hog" -> hog();
          default -> throw new IllegalArgumentException("there is no test '" + test + "'");
        };
  }

  private Object echo() {
    Object held = given;
    given = 0;
    return held;
  }

  private Object[] values() {
    return new Object[] {
      true, -7, UInt64.parse("18446744073709551615"), 0.1, Double.POSITIVE_INFINITY, "né",
      new byte[] {0, (byte) 255}, new Vec2(1, 2), new Vec3(1, 2, 3), new Vec4(1, 2, 3, 4),
      Quat.IDENTITY, new Color(1, 0.5, 0),
      Matrix.of(new Vec3(1, 2, 3), Quat.IDENTITY, new Vec3(2, 2, 2)), entity(),
      new Asset("assets/notes.txt"), Map.of("b", List.of(1, 2), "a", "x"), Helper.twice(21),
    };
  }

  private Object[] fields() {
    var kinds = entity().kinds();
    Object[] before = {
      kinds.ratio(), kinds.label(), kinds.place(), kinds.mood() == KindsMood.CALM,
      kinds.other().isNone(),
    };
    kinds.setFlag(true);
    kinds.setCount(kinds.count() + 5);
    kinds.setWide(-1234567890123L);
    kinds.setMask(UInt64.parse("9223372036854775809"));
    kinds.setRatio(0.25f);
    kinds.setExact(0.1);
    kinds.setLabel(kinds.label() + "e");
    kinds.setData(new byte[] {1, 2});
    kinds.setFlat(new Vec2(4, 5));
    kinds.setPlace(kinds.place().times(2));
    kinds.setTurn(new Quat(0, 2, 0, 0));
    kinds.setTint(new Color(0, 1, 0, 0.5));
    kinds.setFrame(Matrix.of(new Vec3(7, 8, 9), Quat.IDENTITY, Vec3.ONE));
    kinds.setOther(entity());
    kinds.setFile(new Asset("assets/notes.txt"));
    kinds.setMood(KindsMood.VERY_CROSS);
    kinds.setPath(List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0)));
    kinds.setExtra(Map.of("deep", 3));
    Object[] after = {
      kinds.flag(), kinds.count(), kinds.wide(), kinds.mask(), kinds.ratio(), kinds.exact(),
      kinds.label(), kinds.data(), kinds.flat(), kinds.place(), kinds.turn(), kinds.tint(),
      kinds.frame(), kinds.other(), kinds.file(), kinds.mood() == KindsMood.VERY_CROSS,
      kinds.path(), kinds.extra(),
    };
    return new Object[] {before, after};
  }

  private List<Object> entities() {
    entity().transform().setPosition(new Vec3(10, 0, 0));
    var components = Map.of("Transform", Map.of("position", new Vec3(0, 1, 0)));
    Entity child = World.spawn(it -> it.name("Child").parent(entity()).components(components));
    var seen = new ArrayList<Object>();
    seen.add(child.name());
    seen.add(child.parent().equals(entity()));
    seen.add(entity().children().size());
    seen.add(child.worldPosition());
    entity().transform().setPosition(new Vec3(20, 0, 0));
    seen.add(child.worldPosition());
    seen.add(child.has(MoverComponent.class));
    child.add(MoverComponent.class, Map.of("velocity", new Vec3(0, 0, 3)));
    seen.add(child.mover().velocity());
    seen.add(World.with("Mover", "Transform").size());
    child.remove(MoverComponent.class);
    seen.add(child.has(MoverComponent.class));
    child.teleport(new Vec3(0, 5, 0));
    seen.add(child.transform().position());
    seen.add(World.find("Child").equals(child));
    seen.add(World.find("Nobody").isNone());
    target.despawn();
    seen.add(target.alive());
    return seen;
  }

  private Object[] services() {
    Hit hit = Physics.raycast(new Vec3(0, 9, 0), new Vec3(0, -1, 0)).orElseThrow();
    Log.info("from the probe");
    return new Object[] {
      Input.vector("move"), Input.pressed("jump"), hit.name(), hit.point(), hit.distance(),
      Physics.raycast(new Vec3(0, 9, 0), new Vec3(0, 1, 0)).isEmpty(), World.tick(), World.time(),
      SeededRandom.number("dice"), SeededRandom.integer(1, 1000, "dice"),
      Assets.text("assets/notes.txt"), Commands.entityGet(entity()).get("name", String.class),
    };
  }

  private static Object[] maths() {
    var a = new Vec3(0.1, 0.2, 0.3);
    var b = new Vec3(-1.7, 2.9, 0.6);
    var p = Quat.euler(0.3, 0.5, 0.7);
    var q = Quat.axisAngle(b, 1.1);
    var m = Matrix.of(a, p, new Vec3(1, 2, 3));
    return new Object[] {
      Maths.sin(0.7), Maths.cos(0.7), Maths.tan(0.7), Maths.asin(0.7), Maths.acos(0.7),
      Maths.exp(0.7), Maths.log(0.7), Maths.atan2(0.7, -0.2), Maths.pow(0.7, 1.3),
      a.plus(b), a.minus(b), a.times(b), a.times(0.7), a.dividedBy(0.7), a.negated(), a.dot(b),
      a.cross(b), b.length(), b.normalized(), a.lerp(b, 0.3), new Vec2(0.1, 0.7).normalized(),
      p.times(q), p.times(b), p.inverse(), p.lerp(q, 0.3), Quat.lookAlong(b),
      m.times(b), m.times(m), m.inverse(),
    };
  }

  /** Each of many adds to one counter, and sees what those before it wrote. */
  private int turns() {
    var kinds = target.kinds();
    kinds.setCount(kinds.count() + 1);
    return kinds.count();
  }

  private List<Object> caught() {
    try {
      entity().kinds().setCount(1001);
      return List.of(true);
    } catch (EngineException problem) {
      return List.of(
          false, problem.getMessage().contains("at most 1000"), entity().kinds().count());
    }
  }

  private static int raise() {
    Helper.fail(); // the caller
    return 0;
  }

  private Vec3 stale() {
    return target.transform().position(); // the stale read
  }

  private static int spin() {
    while (true) {}
  }

  private static int hog() {
    var kept = new ArrayList<String>();
    while (true) {
      kept.add("x".repeat(1_000_000));
    }
  }
}
