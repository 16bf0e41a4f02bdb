// The commands of the groups physics and physics2d, with vectors in their results.

#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

constexpr int most_hits = 100;

/// The command with this verb, in the group of the function that was called.
std::string sibling(const Invocation& call, std::string_view verb) {
  const std::string_view name = call.function.name;
  return format_text("{}.{}", name.substr(0, name.find('.')), verb);
}

Value as_vector(const Value& numbers) {
  return Value::object(
      {{shape_tag(numbers.items().size() == 2 ? Shape::vec2 : Shape::vec3), numbers}});
}

Value with_vectors(const Value& hits) {
  Value list = Value::array();
  for (Value hit : hits.items()) {
    hit.set("point", as_vector(hit["point"]));
    hit.set("normal", as_vector(hit["normal"]));
    list.push(std::move(hit));
  }
  return list;
}

Result<Value> hits_of(const Invocation& call, std::string_view verb, Value limit = {}) {
  Value parameters = call.named();
  const Value options = parameters["options"];
  if (!options.is_null() && shape_of(options) != Shape::map) {
    return fail("script_error", "a query's options must be a table")
        .hint("Give a map with any of mask, ignore, triggers and limit.");
  }
  parameters.erase("options");
  if (!limit.is_null()) {
    parameters.set("limit", std::move(limit));
  }
  for (const Member& option : options.members()) {
    parameters.set(option.key.view(), option.value);
  }
  return call.port.command(sibling(call, verb), parameters).transform([](const Value& reply) {
    return with_vectors(reply["hits"]);
  });
}

Result<Value> first_hit(const Invocation& call, std::string_view verb) {
  return hits_of(call, verb).transform([](const Value& hits) {
    return hits.items().empty() ? Value() : hits.items()[0];
  });
}

Result<Value> query_batch(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Value reply, call.port.command(sibling(call, "batch"), call.named()));
  Value results = Value::object();
  for (const Member& kind : reply.members()) {
    Value lists = Value::array();
    for (const Value& hits : kind.value.items()) {
      lists.push(with_vectors(hits));
    }
    results.set(kind.key.view(), std::move(lists));
  }
  return results;
}

Result<Value> mass_part(const Invocation& call, std::string_view part) {
  return call.port.command("physics.mass", call.named()).transform([&](const Value& reply) {
    return reply[part].is_array() ? as_vector(reply[part]) : reply[part];
  });
}

std::string spelled(std::string text, bool flat) {
  const std::pair<std::string_view, std::string_view> words[] = {
      {"GROUP", flat ? "physics2d" : "physics"},
      {"VECTOR", flat ? "vec2" : "vec3"},
      {"TURN", flat ? "float" : "vec3"},
      {"HIT", flat ? "Hit2D" : "Hit"}};
  for (const auto& [word, meaning] : words) {
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word)) {
      text.replace(at, word.size(), meaning);
    }
  }
  return text;
}

}  // namespace

Result<Value> first_ray_hit(const Invocation& call) {
  return first_hit(call, "raycast");
}

void add_physics_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  const FunctionEntry forms[] = {
      {"GROUP.raycast(origin: VECTOR, direction: VECTOR, distance: float?, options: map?) -> HIT?",
       reads, "The nearest hit. The options are mask, ignore, triggers and limit.", first_ray_hit},
      {"GROUP.raycast_all(origin: VECTOR, direction: VECTOR, distance: float?, options: map?) -> "
       "list<HIT>",
       reads, "Up to 100 hits, the nearest first.",
       [](Call call) { return hits_of(call, "raycast", most_hits); }},
      {"GROUP.shape_cast(collider: map, origin: VECTOR, direction: VECTOR, distance: float?, "
       "options: map?) -> HIT?",
       reads, "What a shape would hit first. The collider is a map of a collider's fields.",
       [](Call call) { return first_hit(call, "shape_cast"); }},
      {"GROUP.overlap(collider: map, position: VECTOR, options: map?) -> list<HIT>", reads,
       "Up to 100 hits, the deepest first.", [](Call call) { return hits_of(call, "overlap"); }},
      {"GROUP.batch{raycasts: list<map>?, shape_casts: list<map>?, overlaps: list<map>?} -> map",
       reads, "Many queries at once, as the command takes them. Each gets a list of hits.",
       query_batch},
      {"GROUP.impulse(entity: entity, impulse: VECTOR, point: VECTOR?)", edits,
       "Strikes a dynamic body, by default at its centre of mass.",
       [](Call call) { return call.port.order(sibling(call, "impulse"), call.named()); }},
      {"GROUP.angular_impulse(entity: entity, angular: TURN)", edits, "Sets it spinning.",
       [](Call call) { return call.port.order(sibling(call, "impulse"), call.named()); }},
      {"GROUP.force(entity: entity, force: VECTOR, point: VECTOR?)", edits,
       "Pushes it for this tick.",
       [](Call call) { return call.port.order(sibling(call, "force"), call.named()); }},
      {"GROUP.torque(entity: entity, torque: TURN)", edits, "Turns it for this tick.",
       [](Call call) { return call.port.order(sibling(call, "force"), call.named()); }},
      {"GROUP.mass(entity: entity) -> double", reads, "In kilograms.",
       [](Call call) { return mass_part(call, "mass"); }},
      {"GROUP.center_of_mass(entity: entity) -> VECTOR", reads, "Where it is in the world.",
       [](Call call) { return mass_part(call, "center"); }},
  };
  for (const bool flat : {false, true}) {
    for (const FunctionEntry& form : forms) {
      entries.emplace_back(form).signature = spelled(form.signature, flat);
    }
  }
}

std::vector<ApiRecord> function_records() {
  std::vector<ApiRecord> records;
  for (const bool flat : {false, true}) {
    const ApiType vector{flat ? ApiType::Kind::vec2 : ApiType::Kind::vec3};
    records.push_back({spelled("HIT", flat),
                       "What a query found.",
                       {{"entity", "Whose collider it is.", {ApiType::Kind::entity}},
                        {"name", "That entity's.", {ApiType::Kind::string}},
                        {"point", "In the world.", vector},
                        {"normal", "Out of the surface.", vector},
                        {"distance", "Along the ray.", {ApiType::Kind::float64}}}});
  }
  return records;
}

}  // namespace orrery::detail
