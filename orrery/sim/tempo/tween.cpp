#include <orrery/sim/tempo/tween.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/field_path.hpp>

#include <cmath>

namespace orrery {
namespace {

/// A script gives a vector as {"$vec3": [1, 2, 3]}.
const Value& untagged(const Value& value) {
  const auto members = value.members();
  return members.size() == 1 && members[0].key.view().starts_with('$') ? members[0].value : value;
}

Result<Value> mix_numbers(const Value& from, const Value& to, double part) {
  if (from.is_number() && to.is_number()) {
    return part == 1 ? to.as_number()
                     : from.as_number() + (to.as_number() - from.as_number()) * part;
  }
  if (!from.is_array() || !to.is_array() || from.items().size() != to.items().size()) {
    return fail("wrong_type", "cannot go from {} to {}", from.describe(), to.describe())
        .hint("A tween moves a number, a vector, a colour or a rotation to one of the same kind.");
  }
  Value mixed = Value::array();
  for (std::size_t index = 0; index < to.items().size(); ++index) {
    ORRERY_TRY_ASSIGN(Value item, mix_numbers(from.items()[index], to.items()[index], part));
    mixed.push(std::move(item));
  }
  return mixed;
}

Result<Value> value_at(const FieldPath& path, const Tween& tween, double part) {
  if (path.is_rotation()) {
    ORRERY_TRY_ASSIGN(const Quat from, from_value<Quat>(untagged(tween.from)));
    ORRERY_TRY_ASSIGN(const Quat to, from_value<Quat>(untagged(tween.to)));
    return to_value(lerp(from, to, static_cast<float>(std::clamp(part, 0.0, 1.0))));
  }
  ORRERY_TRY_ASSIGN(const Value mixed, mix_numbers(untagged(tween.from), untagged(tween.to), part));
  return path.is_integer() && mixed.is_number() ? Value(std::llround(mixed.as_number())) : mixed;
}

/// True if it has ended.
Result<bool> advance(World& world, Entity entity, Tween& tween, double step) {
  constexpr double slack = 1e-6;  // Sixty sixtieths are to make a second.
  tween.elapsed += step;
  if (tween.elapsed < tween.delay + slack) {
    return false;
  }
  ORRERY_TRY_ASSIGN(const FieldPath path, FieldPath::parse(world.schema(), tween.field.view()));
  if (tween.from.is_null()) {
    ORRERY_TRY_ASSIGN(tween.from, path.read(world, entity));
  }
  const double legs = (tween.elapsed - tween.delay) / std::max<double>(tween.seconds, slack);
  const double legs_each = tween.returns ? 2 : 1;
  const bool ended = tween.times != 0 && legs + slack >= legs_each * tween.times;
  const double leg = ended ? legs_each : legs - legs_each * std::floor(legs / legs_each);
  const double part = eased(tween.ease, leg > 1 ? 2 - leg : leg);
  const auto write = [&](double at) {
    return value_at(path, tween, at).and_then([&](const Value& value) {
      return path.write(world, entity, value);
    });
  };
  // An ease that goes too far stops at the end of the field's range.
  if (!write(part)) {
    ORRERY_TRY(write(std::clamp(part, 0.0, 1.0)));
  }
  return ended;
}

Result<> advance_all(World& world, Entity entity, double step) {
  const Tweens before = *world.get<Tweens>(entity);
  std::vector<Tween> running;
  for (Tween tween : before.running) {
    const Result<bool> ended = advance(world, entity, tween, step);
    if (!ended && ended.error().code != "unknown_component") {
      return fail(ended.error())
          .within(
              format_text("{}: the tween of {}", entity_label(world, entity), tween.field.view()));
    }
    if (ended.value_or(true)) {
      world.send(TweenEnded{entity, tween.field, tween.name});
    } else {
      running.push_back(std::move(tween));
    }
  }
  if (running.empty()) {
    world.remove<Tweens>(entity);
  } else if (auto* tweens = world.edit<Tweens>(entity)) {
    tweens->running = std::move(running);
  }
  return {};
}

Result<> play_tweens(World& world, Query<With<Tweens>>& moving) {
  std::vector<Entity> entities = moving.entities();
  std::ranges::sort(entities);
  for (const Entity entity : entities) {
    if (const double speed = speed_of(world, entity); speed > 0 && world.has<Tweens>(entity)) {
      ORRERY_TRY(advance_all(world, entity, speed / world.resource<Clock>().rate));
    }
  }
  return {};
}

Result<> check_fields_exist(World& world, Entity entity, const void* /*old*/) {
  for (const Tween& tween : world.get<Tweens>(entity)->running) {
    ORRERY_TRY(FieldPath::parse(world.schema(), tween.field.view()));
  }
  return {};
}

struct StartTween {
  Entity entity;
  SharedString field;
  Value to;
  float seconds = 1;
  Value options;
};

void describe(Describer<StartTween>& type) {
  type.name("tween.start", "");
  type.field("entity", &StartTween::entity, "Whose field it is.").required();
  type.field("field", &StartTween::field, "Such as 'Transform.position.y'.").required();
  type.field("to", &StartTween::to, "Where it ends.").required();
  type.field("seconds", &StartTween::seconds, "How long it takes.").unit("s").at_least(0);
  type.field("options", &StartTween::options, "Any of from, delay, ease, times, returns and name.");
}

void drop_tweens(World& world, Entity entity, const SharedString& field) {
  if (auto* tweens = world.edit<Tweens>(entity)) {
    std::erase_if(tweens->running.edit(),
                  [&](const Tween& tween) { return field.empty() || tween.field == field; });
  }
}

Result<Value> start_tween(World& world, const StartTween& asked) {
  Tween tween{.field = asked.field, .to = untagged(asked.to), .seconds = asked.seconds};
  ORRERY_TRY(asked.options.is_null() ? Result<>()
                                     : from_value(type_of<Tween>(), &tween, asked.options));
  ORRERY_TRY_ASSIGN(const FieldPath path, FieldPath::parse(world.schema(), tween.field.view()));
  Tween trial = tween;
  ORRERY_TRY_ASSIGN(const Value now, path.read(world, asked.entity));
  trial.from = tween.from.is_null() ? now : tween.from;
  const Result<> fits = value_at(path, trial, 1).and_then([&](const Value& end) {
    return path.check(world, asked.entity, end);
  });
  if (!fits) {
    return fail(fits.error()).within(format_text("the tween of {}", tween.field.view()));
  }
  // One that waits may be the next of a sequence.
  if (tween.delay == 0) {
    drop_tweens(world, asked.entity, tween.field);
  }
  world.add(asked.entity, type_of<Tweens>());
  world.edit<Tweens>(asked.entity)->running.edit().push_back(std::move(tween));
  return Value::object({{"entity", asked.entity}, {"from", trial.from}});
}

struct StopTween {
  Entity entity;
  SharedString field;
};

void describe(Describer<StopTween>& type) {
  type.name("tween.stop", "");
  type.field("entity", &StopTween::entity, "Whose tweens to stop.").required();
  type.field("field", &StopTween::field, "By default, those of every field.");
}

Result<Value> stop_tween(World& world, const StopTween& asked) {
  ORRERY_TRY(asked.field.empty() ? Result<FieldPath>()
                                 : FieldPath::parse(world.schema(), asked.field.view()));
  drop_tweens(world, asked.entity, asked.field);
  if (const auto* left = world.get<Tweens>(asked.entity);
      left != nullptr && left->running.empty()) {
    world.remove<Tweens>(asked.entity);
  }
  return Value::object({{"entity", asked.entity}});
}

}  // namespace

void describe(Describer<Tween>& type) {
  type.name("Tween", "A field on its way to a value.");
  type.field("field", &Tween::field, "Such as 'Transform.position.y'.");
  type.field("to", &Tween::to, "A number, a vector, a colour or a rotation.");
  type.field("from", &Tween::from, "By default, what the field holds when the delay is over.");
  type.field("seconds", &Tween::seconds, "How long the way there takes.").unit("s").at_least(0);
  type.field("delay", &Tween::delay, "Before it starts.").unit("s").at_least(0);
  type.field("ease", &Tween::ease, "How its speed changes.");
  type.field("times", &Tween::times, "How often it plays; 0 is for ever.");
  type.field("returns", &Tween::returns, "Whether it comes back each time.");
  type.field("name", &Tween::name, "For its TweenEnded.");
  type.field("elapsed", &Tween::elapsed, "How long it has run.").unit("s").at_least(0);
}

void describe(Describer<Tweens>& type) {
  type.name("Tweens", "Moves the entity's fields over time. It goes when the last has ended.");
  type.field("running", &Tweens::running, "Applied in order, before physics.");
}

void describe(Describer<TweenEnded>& type) {
  type.name("TweenEnded", "A tween has reached its end, or lost its component.");
  type.field("entity", &TweenEnded::entity, "Whose it was.");
  type.field("field", &TweenEnded::field, "What it moved.");
  type.field("name", &TweenEnded::name, "As it was given.");
}

void register_tweens(Registry& registry) {
  registry.add_component<Tweens>().on_set(check_fields_exist);
  registry.add_event<TweenEnded>();
  registry.add_system("tween.play", Stage::animation, play_tweens)
      .before("sprites.animate")
      .only_for<Tweens>();
  registry.add_command(
      {"tween.start", Effect::edits,
       "Moves a field to a value over time. With no delay, it replaces that field's other tweens.",
       R"({"entity": "Crate", "field": "Transform.position.y", "to": 4, "options": {"ease": "back"}})"},
      start_tween);
  registry.add_command({"tween.stop", Effect::edits, "Leaves fields where their tweens have them.",
                        R"({"entity": "Crate"})"},
                       stop_tween);
}

}  // namespace orrery
