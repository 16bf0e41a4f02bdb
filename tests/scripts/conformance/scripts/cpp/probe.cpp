// Does what `test` names, and leaves what it saw in `result`.

#include "helper.hpp"
#include <orrery.hpp>

using namespace orrery::sdk;

struct Probe : Script {
  std::string test;
  Value given;
  Entity target;
  Value result;
  ORRERY_STATE(test, given, target, result)

  [[nodiscard]] Value values() const {
    return Value::list({true, -7, UINT64_MAX, 0.1, __builtin_inf(), "né", Bytes{{0, 255}},
                        Vec2(1, 2), Vec3(1, 2, 3), Vec4(1, 2, 3, 4), Quat(), Color(1, 0.5, 0),
                        Matrix::from_parts({1, 2, 3}, {}, {2, 2, 2}), entity,
                        Asset{"assets/notes.txt"},
                        Value::map({{"b", std::vector{1, 2}}, {"a", "x"}}), twice(21)});
  }

  [[nodiscard]] Value fields() const {
    const auto kinds = entity.get<Kinds>();
    const Value before = Value::list({kinds.ratio(), kinds.label(), kinds.place(),
                                      kinds.mood() == KindsMood::calm, !kinds.other()});
    kinds.set_flag(true);
    kinds.set_count(kinds.count() + 5);
    kinds.set_wide(-1234567890123);
    kinds.set_mask(9223372036854775809U);
    kinds.set_ratio(0.25);
    kinds.set_exact(0.1);
    kinds.set_label(kinds.label() + "e");
    kinds.set_data({{1, 2}});
    kinds.set_flat({4, 5});
    kinds.set_place(kinds.place() * 2);
    kinds.set_turn({0, 2, 0, 0});
    kinds.set_tint({0, 1, 0, 0.5});
    kinds.set_frame(Matrix::from_parts({7, 8, 9}));
    kinds.set_other(entity);
    kinds.set_file({"assets/notes.txt"});
    kinds.set_mood(KindsMood::very_cross);
    kinds.set_path({{1, 0, 0}, {0, 1, 0}});
    kinds.set_extra(Value::map({{"deep", 3}}));
    return Value::list(
        {before,
         Value::list({kinds.flag(), kinds.count(), kinds.wide(), kinds.mask(), kinds.ratio(),
                      kinds.exact(), kinds.label(), kinds.data(), kinds.flat(), kinds.place(),
                      kinds.turn(), kinds.tint(), kinds.frame(), kinds.other(), kinds.file(),
                      kinds.mood() == KindsMood::very_cross, kinds.path(), kinds.extra()})});
  }

  [[nodiscard]] Value entities() const {
    entity.get<Transform>().set_position({10, 0, 0});
    const Value components = Value::map({{"Transform", Value::map({{"position", Vec3(0, 1, 0)}})}});
    const Entity child =
        world::spawn({.name = "Child", .components = components, .parent = entity});
    std::vector<Value> seen = {child.name(), child.parent() == entity, entity.children().size(),
                               child.world_position()};
    entity.get<Transform>().set_position({20, 0, 0});
    seen.insert(seen.end(), {child.world_position(), child.has<Mover>()});
    child.add<Mover>(Value::map({{"velocity", Vec3(0, 0, 3)}}));
    seen.insert(seen.end(),
                {child.get<Mover>().velocity(), world::with({"Mover", "Transform"}).size()});
    child.remove<Mover>();
    child.teleport({0, 5, 0});
    target.despawn();
    seen.insert(seen.end(),
                {child.has<Mover>(), child.get<Transform>().position(),
                 world::find("Child") == child, !world::find("Nobody"), target.alive()});
    return seen;
  }

  [[nodiscard]] Value services() const {
    const Hit hit = physics::raycast({0, 9, 0}, {0, -1, 0}).value();
    log::info("from the probe");
    return Value::list({input::vector("move"), input::pressed("jump"), hit.name, hit.point,
                        hit.distance, !physics::raycast({0, 9, 0}, {0, 1, 0}), world::tick(),
                        world::time(), random::number("dice"), random::integer(1, 1000, "dice"),
                        assets::text("assets/notes.txt"),
                        commands::entity_get({.entity = entity})["name"]});
  }

  static Value maths() {
    const Vec3 a(0.1, 0.2, 0.3);
    const Vec3 b(-1.7, 2.9, 0.6);
    const Quat p = Quat::euler(0.3, 0.5, 0.7);
    const Quat q = Quat::axis_angle(b, 1.1);
    const Matrix m = Matrix::from_parts(a, p, {1, 2, 3});
    return Value::list({math::sin(0.7),
                        math::cos(0.7),
                        math::tan(0.7),
                        math::asin(0.7),
                        math::acos(0.7),
                        math::exp(0.7),
                        math::log(0.7),
                        math::atan2(0.7, -0.2),
                        math::pow(0.7, 1.3),
                        a + b,
                        a - b,
                        a * b,
                        a * 0.7F,
                        a / 0.7F,
                        -a,
                        a.dot(b),
                        a.cross(b),
                        b.length(),
                        b.normalized(),
                        a.lerp(b, 0.3F),
                        Vec2(0.1, 0.7).normalized(),
                        p * q,
                        p * b,
                        p.inverse(),
                        p.lerp(q, 0.3),
                        Quat::look_along(b),
                        m * b,
                        m * m,
                        m.inverse()});
  }

  [[nodiscard]] Value caught() const {
    try {
      entity.get<Kinds>().set_count(1001);
      return true;
    } catch (const Error& error) {
      return Value::list({false, error.message.find("at most 1000") != std::string::npos,
                          entity.get<Kinds>().count()});
    }
  }

  void fixed_update(double /*dt*/) {
    if (test == "turns") {
      const auto kinds = target.get<Kinds>();
      kinds.set_count(kinds.count() + 1);
      result = kinds.count();
    } else if (test == "raise") {
      fail_as_planned();  // the caller
    } else if (test == "stale") {
      result = target.get<Transform>().position();  // the stale read
    } else if (test == "spin") {
      for (volatile bool again = true; again;) {
      }
    } else if (test == "hog") {
      for (std::vector<std::string> kept;;) {
        kept.emplace_back(1000000, 'x');
      }
    } else {
      result = test == "values"         ? values()
               : test == "fields"       ? fields()
               : test == "entities"     ? entities()
               : test == "services"     ? services()
               : test == "maths"        ? maths()
               : test == "caught"       ? caught()
               : test == "not_a_number" ? math::log(-1)
                                        : given;
    }
  }
};

ORRERY_SCRIPT(Probe)
