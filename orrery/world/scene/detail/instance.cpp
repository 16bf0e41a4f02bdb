#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::detail {
namespace {

using PartVisitor = FunctionRef<void(std::string_view, const Expansion::Part&)>;

void visit_below(const WorldView& world, Entity owner, std::string_view prefix, PartVisitor visit) {
  const auto* expansion = world.get<Expansion>(owner);
  const auto* instance = world.get<Instance>(owner);
  for (const auto& parts :
       {expansion != nullptr ? expansion->parts : SharedArray<Expansion::Part>(),
        instance != nullptr ? instance->parts : SharedArray<Expansion::Part>()}) {
    for (const Expansion::Part& part : parts) {
      const std::string key = std::string(prefix) + std::string(part.key.view());
      visit(key, part);
      visit_below(world, part.entity, key + "/", visit);
    }
  }
}

/// The members of `shown` for which `now` differs from `made`, and null for those that are gone.
/// Below `depth` levels, a member is taken whole.
Value changes_between(const Value& made, const Value& now, const Value& shown, int depth) {
  Value changes = Value::object();
  for (const auto& [key, value] : now.members()) {
    const Value* original = made.find(key.view());
    if (original != nullptr && *original == value) {
      continue;
    }
    if (original == nullptr || depth == 1 || !original->is_object() || !value.is_object()) {
      changes.set(key.view(), shown[key.view()]);
    } else if (const Value inner = changes_between(*original, value, shown[key.view()], depth - 1);
               !inner.members().empty()) {
      changes.set(key.view(), inner);
    }
  }
  for (const Member& member : made.members()) {
    if (now.find(member.key.view()) == nullptr) {
      changes.set(member.key.view(), {});
    }
  }
  return changes;
}

}  // namespace

void describe(Describer<Instance>& type) {
  type.name("Instance", "What a prefab made for this entity.");
  type.field("parts", &Instance::parts, "The entities that it added.");
  type.field("components", &Instance::components, "The components that it gave this one.");
}

void visit_parts(const WorldView& world, Entity owner, PartVisitor visit) {
  visit_below(world, owner, "", visit);
}

Entity find_part(const WorldView& world, Entity owner, std::string_view key) {
  Entity keyed;
  std::vector<Entity> named;
  visit_parts(world, owner, [&](std::string_view own_key, const Expansion::Part& part) {
    keyed = own_key == key ? part.entity : keyed;
    if (part.name.view() == key) {
      named.push_back(part.entity);
    }
  });
  Entity found = !keyed && named.size() == 1 ? named.front() : keyed;
  // Each step of "Wheel/Hub" may be a name too.
  if (const std::size_t slash = key.find('/'); !found && slash != std::string_view::npos) {
    found = find_part(world, owner, key.substr(0, slash));
    found = found ? find_part(world, found, key.substr(slash + 1)) : found;
  }
  return world.alive(found) ? found : Entity();
}

std::string part_prefix(const WorldView& world, Entity owner) {
  const auto* identity = world.get<Identity>(owner);
  return (identity != nullptr ? std::string(identity->id.view()) : to_string(owner)) + '/';
}

Result<Value> read_scene_file(const WorldView& world, std::string_view path) {
  auto* library = world.services().find<SceneLibrary>();
  return library != nullptr ? library->get(world, path) : SceneLibrary().get(world, path);
}

// Components, their fields, and the keys of a field such as Script.state: the three levels at which
// set_components merges.
Value changed_components(const WorldView& world, Entity entity, const Value& made,
                         EntityWriter write_entity) {
  const Value now = components_value(world, entity);
  return now == made ? Value::object()
                     : changes_between(made, now, components_value(world, entity, write_entity), 3);
}

}  // namespace orrery::detail
