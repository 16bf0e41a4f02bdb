#include <orrery/base/json/json.hpp>
#include <orrery/host/scenario/detail/commands.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::detail {
namespace {

struct Capture {
  SharedString name;
  SharedArray<Entity> entities;
};

void describe(Describer<Capture>& type) {
  type.name("scenario.capture", "");
  type.field("name", &Capture::name, "For the report.");
  type.field("entities", &Capture::entities,
             "Those whose place and script state it asserts. By default, up to eight with scripts "
             "and the eight that have moved furthest.");
}

/// A handle lasts only for one run. Null for an entity that has neither a name nor an id.
Value lasting_reference(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  if (identity == nullptr) {
    return {};
  }
  return find_entity(world, identity->name) == entity ? identity->name : identity->id;
}

/// `value`, which is a `type`, with its handles replaced.
Value without_handles(const Timeline& timeline, const World& now, const Type& type, Value value) {
  if (const auto handle = parse_entity(value.as_string());
      handle && type.kind == TypeKind::entity) {
    const Value lasting = timeline.start().alive(*handle)
                              ? lasting_reference(timeline.start(), *handle)
                              : lasting_reference(now, *handle);
    return lasting.is_null() ? value : lasting;
  }
  if (type.kind == TypeKind::array && value.is_array()) {
    Value items = Value::array();
    for (const Value& item : value.items()) {
      items.push(without_handles(timeline, now, *type.element, item));
    }
    return items;
  }
  for (const Field& field : type.fields) {
    if (const Value* member = value.find(field.name)) {
      value.set(field.name, without_handles(timeline, now, *field.type, *member));
    }
  }
  return value;
}

std::vector<Entity> most_telling(const Snapshot& start, const World& world) {
  constexpr std::size_t most_of_a_kind = 8;
  std::vector<Entity> chosen = Query<With<Script>, With<Identity>>(world).entities();
  std::erase_if(chosen, [&](Entity entity) { return !start.alive(entity); });
  chosen.resize(std::min(chosen.size(), most_of_a_kind));
  std::vector<std::pair<float, Entity>> moved;
  for (const Entity entity : Query<With<WorldTransform>, With<Identity>>(world).entities()) {
    if (const auto* before = start.get<WorldTransform>(entity)) {
      const Vec3 way = world.get<WorldTransform>(entity)->matrix.origin - before->matrix.origin;
      moved.emplace_back(-length(way), entity);
    }
  }
  std::ranges::sort(moved);
  for (const auto& [distance, entity] : moved | std::views::take(most_of_a_kind)) {
    if (distance < 0 && !std::ranges::contains(chosen, entity)) {
      chosen.push_back(entity);
    }
  }
  return chosen;
}

Value assertions_about(const World& world, std::span<const Entity> entities) {
  Value assertions = Value::array();
  const auto assert_that = [&](Value condition) {
    assertions.push(Value::object({{"at", world.tick()}, {"that", std::move(condition)}}));
  };
  assert_that(Value::object({{"count", Value::object()}, {"equals", world.entity_count()}}));
  for (const Entity entity : entities) {
    const Value who = lasting_reference(world, entity);
    const auto is_near = [&](std::string field, const Value& value) {
      assert_that(Value::object(
          {{"entity", who}, {"field", std::move(field)}, {"near", value}, {"tolerance", 0.001}}));
    };
    if (const auto* place = world.get<WorldTransform>(entity); place != nullptr && !who.is_null()) {
      is_near("world_position", to_value(place->matrix.origin));
    }
    const auto* script = world.get<Script>(entity);
    for (const Value state = script != nullptr && !who.is_null() ? script->state : Value();
         const auto& [key, value] : state.members()) {
      const std::string field = format_text("Script.state.{}", key.view());
      if (value.is_number() && !key.view().contains('.')) {
        is_near(field, value);
      } else if ((value.is_boolean() || value.is_string()) && !key.view().contains('.')) {
        assert_that(Value::object({{"entity", who}, {"field", field}, {"equals", value}}));
      }
    }
  }
  return assertions;
}

Result<Value> capture_run(const SessionCall& call, const Capture& parameters) {
  Timeline& timeline = call.timeline();
  const World& world = timeline.world();
  if (timeline.start().tick() > 0 || world.tick() == 0) {
    return fail("nothing_to_do", "this world has played no tick since the start of a scene")
        .hint("Step it first. One that was loaded from a saved game cannot be a scenario.");
  }
  Value input = Value::array();
  Value commands = Value::array();
  for (std::uint64_t tick = 0; tick < world.tick(); ++tick) {
    ORRERY_TRY_ASSIGN(const auto logged, timeline.commands_at(tick));
    for (const std::string& text : logged) {
      ORRERY_TRY_ASSIGN(const Value request, parse_json(text));
      const Value& params = request.items()[1];
      ORRERY_TRY_ASSIGN(const Command* command,
                        call.session.registry().command(request.items()[0].as_string()));
      Value entry = Value::object({{"at", tick}});
      if (command->info.name == "input.set") {
        for (const auto& [key, value] : params.members()) {
          entry.set(key.view(), value);
        }
        input.push(entry);
      } else if (command->info.name != "asset.swap") {
        entry.set("method", command->info.name);
        entry.set("params", without_handles(timeline, world, *command->parameters, params));
        commands.push(entry);
      }
    }
  }
  // Commands given since the last step are not in it, so neither is what they changed.
  const std::unique_ptr<Timeline> ended = timeline.fork();
  ORRERY_TRY(ended->rewind(world.tick()));
  const std::vector<Entity> watched = parameters.entities.empty()
                                          ? most_telling(timeline.start(), ended->world())
                                          : std::vector(std::from_range, parameters.entities);
  return Value::object(
      {{"scenario", Value::object({{"kind", "scenario"},
                                   {"version", 1},
                                   {"name", parameters.name},
                                   {"scene", call.session.document().path},
                                   {"seed", timeline.start().resource<RandomStreams>().seed},
                                   {"ticks", world.tick()},
                                   {"commands", commands},
                                   {"input", input},
                                   {"assertions", assertions_about(ended->world(), watched)}})}});
}

}  // namespace

void register_capture_command(Registry& registry) {
  add_session_command<Capture>(
      registry,
      {"scenario.capture", Effect::hosts,
       "Returns a 'scenario' for file.write, which plays a world's past again from the scene's "
       "file, and asserts that it ends as it did.",
       R"({"name": "The crate lands", "entities": ["Crate"]})"},
      capture_run);
}

}  // namespace orrery::detail
