#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/script_state.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::detail {
namespace {

Result<Value> like_vector(Shape shape, Value parts) {
  if (shape == Shape::color && parts.items().size() == 3) {
    parts.push(1.0);
  }
  if (parts.items().size() != float_count(shape) ||
      !std::ranges::all_of(parts.items(), &Value::is_number)) {
    return fail("wrong_type", "it must be {} numbers, like its default", float_count(shape))
        .hint("Correct it in the entity's Script.state.");
  }
  return Value::object({{shape_tag(shape), parts}});
}

/// Reads an override as the kind of thing that its default is, so that a scene can say [1, 2, 3]
/// for a vector, "Door" for an entity, and 2 for 2.0.
Result<Value> like_default(const WorldView& world, Entity owner, const Value& fallback,
                           const Value& given) {
  const Shape shape = shape_of(fallback);
  if (shape == Shape::entity && given.is_string()) {
    return find_entity_near(world, owner, given).transform(entity_data);
  }
  if (shape >= Shape::vec2 && shape <= Shape::color && given.is_array()) {
    return like_vector(shape, given);
  }
  if (((shape == Shape::asset || shape == Shape::bytes) && given.is_string()) ||
      (shape == Shape::matrix && shape_of(given) == Shape::map)) {
    return Value::object({{shape_tag(shape), given}});
  }
  if (shape == Shape::integer && given.to_integer()) {
    return *given.to_integer();
  }
  return shape == Shape::number && given.is_number() ? Value(given.as_number()) : given;
}

/// Languages differ over whole numbers, and over what an empty list is.
bool are_alike(const Value& a, const Value& b) {
  const auto family = [](const Value& value) {
    const Shape shape = shape_of(value);
    return shape == Shape::integer ? Shape::number : shape == Shape::list ? Shape::map : shape;
  };
  return a.is_null() || b.is_null() || family(a) == family(b);
}

}  // namespace

Result<Value> starting_state(const WorldView& world, Entity entity, const ScriptCode& code,
                             const Value& given) {
  if (given.members().empty()) {
    return code.defaults;
  }
  Value state = code.defaults;
  for (const auto& [key, override] : given.members()) {
    const Result<Value> value = like_default(world, entity, code.defaults[key.view()], override);
    if (!value) {
      return fail(value.error()).within(format_text("state.{}", key.view())).in_file(code.path);
    }
    state.set(key.view(), *value);
  }
  ByteWriter writer;
  write_wire(writer, state);
  ByteReader reader(writer.bytes());
  Result<Value> settled = read_wire(reader, "state");
  if (settled && settled->find("$map") != nullptr) {
    settled = fail("wrong_type", "a key of state cannot start with '$'").hint("Rename it.");
  }
  if (!settled) {
    return fail(settled.error()).in_file(code.path);
  }
  // With the defaults' own keys, entities share those, and a machine can tell them apart cheaply.
  std::vector<Member> members(settled->members().begin(), settled->members().end());
  for (Member& member : members) {
    const auto known = std::ranges::find(code.defaults.members(), member.key, &Member::key);
    member.key = known != code.defaults.members().end() ? known->key : member.key;
  }
  return Value::object(std::move(members));
}

void warn_of_misspellings(const World& world, Entity entity, const ScriptCode& code,
                          const Value& given) {
  const Log* log = world.replaying() ? nullptr : world.services().find<Log>();
  for (const Member& member : given.members()) {
    if (log == nullptr) {
      return;
    }
    if (const Value* fallback = code.defaults.find(member.key.view())) {
      // A scene writes a large whole number as a string.
      const bool is_whole = shape_of(*fallback) == Shape::integer && member.value.to_integer();
      if (const auto fault = mistyped_state(member.key.view(), *fallback, member.value);
          fault && !is_whole) {
        log->write(Severity::warning, "script",
                   fail(*fault).within(entity_label(world, entity)).error());
      }
      continue;
    }
    std::vector<std::string_view> known;
    for (const Member& declared : code.defaults.members()) {
      known.push_back(declared.key.view());
    }
    if (const std::string hint = suggest(member.key.view(), known); hint.starts_with("Did")) {
      log->write(Severity::warning, "script",
                 format_text("{}: its script declares no state '{}'. {}",
                             entity_label(world, entity), member.key.view(), hint));
    }
  }
}

Result<> complete_state(World& world, Entity entity) {
  if (!world.services().get<ScriptHost>().enabled()) {
    return {};
  }
  const Script script = *world.get<Script>(entity);
  ORRERY_TRY_ASSIGN(const ScriptCode* code,
                    Scripting::of(world).code(world, script.source.path.view()));
  ORRERY_TRY_ASSIGN(Value state, starting_state(world, entity, *code, script.state));
  warn_of_misspellings(world, entity, *code, script.state);
  world.edit<Script>(entity)->state = std::move(state);
  return {};
}

void pin_handles(World& world, Entity entity) {
  const Script script = *world.get<Script>(entity);
  for (const auto& [key, value] : script.state.members()) {
    if (!parse_entity(value.as_string()) || !world.services().get<ScriptHost>().enabled()) {
      continue;
    }
    // A script that does not load is reported when it starts.
    const Result<Value> state =
        Scripting::of(world).code(world, script.source.path.view()).and_then([&](const auto* code) {
          return starting_state(world, entity, *code, Value::object({{key, value}}));
        });
    if (state) {
      world.edit<Script>(entity)->state.set(key.view(), (*state)[key.view()]);
    }
  }
}

Result<> check_compatible(const ScriptCode& before, const ScriptCode& now, const Value& state) {
  for (const auto& [key, fallback] : now.defaults.members()) {
    const Value& held = state[key.view()];
    if (!are_alike(before.defaults[key.view()], fallback) && !are_alike(held, fallback)) {
      return fail("wrong_type", "state.{} holds the type {}, and its default now has the type {}",
                  key.view(), shape_name(shape_of(held)), shape_name(shape_of(fallback)))
          .hint("Raise the script's version and give it a migrate callback, or start again.")
          .in_file(now.path);
    }
  }
  return {};
}

Value compatible_state(const ScriptCode& code, const Value& old) {
  Value state = code.defaults;
  for (const auto& [key, fallback] : code.defaults.members()) {
    if (const Value* held = old.find(key.view()); held != nullptr && are_alike(*held, fallback)) {
      state.set(key.view(), *held);
    }
  }
  return state;
}

}  // namespace orrery::detail
