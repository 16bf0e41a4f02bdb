#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

using detail::check_is_instance;
using detail::Instance;

struct OneInstance {
  Entity entity;
};

void describe(Describer<OneInstance>& type) {
  type.name("this command", "");
  type.field("entity", &OneInstance::entity, "An entity that has a Prefab.").required();
}

Result<Value> revert(World& world, const OneInstance& parameters) {
  const Entity entity = parameters.entity;
  ORRERY_TRY(check_is_instance(world, entity));
  Value components = Value::object({{"Prefab", to_value(*world.get<Prefab>(entity))}});
  if (const auto* place = world.get<Transform>(entity)) {
    components.set("Transform", Value::object({{"position", to_value(place->position)},
                                               {"rotation", to_value(place->rotation)}}));
  }
  ORRERY_TRY(detail::strip_instance(world, entity));
  ORRERY_TRY(world.alive(entity) ? set_components(world, entity, components) : Result<>());
  return entity_value(world, entity);
}

/// What a prefab says of the parts of its models and prefabs lives on in those parts, which a save
/// would not see as overrides. So they are unpacked too.
void release_parts(World& world, Entity owner) {
  std::vector<Entity> holders = {owner};
  detail::visit_parts(world, owner, [&](std::string_view, const Expansion::Part& part) {
    holders.push_back(part.entity);
  });
  for (const Entity holder : holders) {
    if (auto* instance = world.edit<Instance>(holder)) {
      instance->parts = {};
      world.remove<Prefab>(holder);
    }
    if (auto* expansion = world.edit<Expansion>(holder)) {
      expansion->parts = {};
      std::ignore = set_components(world, holder, Value::object({{"Model", {}}}));
    }
  }
}

Result<Value> unpack(World& world, const OneInstance& parameters) {
  ORRERY_TRY(check_is_instance(world, parameters.entity));
  release_parts(world, parameters.entity);
  return entity_value(world, parameters.entity);
}

Result<Value> list_overrides(World& world, const OneInstance& parameters) {
  return overrides_of(world, parameters.entity);
}

}  // namespace

void detail::register_prefab_commands(Registry& registry) {
  registry.add_command({"prefab.overrides", Effect::reads,
                        "Returns how an instance, and each of its parts, differs from its prefab.",
                        R"({"entity": "Lamp"})"},
                       list_overrides);
  registry.add_command(
      {"prefab.revert", Effect::edits,
       "Drops an instance's overrides, apart from its name, position and rotation.",
       R"({"entity": "Lamp"})"},
      revert);
  registry.add_command(
      {"prefab.unpack", Effect::edits,
       "Turns an instance, with the prefabs and models in it, into plain entities.",
       R"({"entity": "Lamp"})"},
      unpack);
}

std::vector<Entity> expanded_entities(const WorldView& world) {
  std::vector<Entity> entities;
  const auto add = [&](const auto& owner) {
    std::ranges::transform(owner.parts, std::back_inserter(entities), &Expansion::Part::entity);
  };
  Query<const Expansion>(world).each([&](const Expansion& owner) { add(owner); });
  Query<const Instance>(world).each([&](const Instance& owner) { add(owner); });
  std::ranges::sort(entities);
  return entities;
}

}  // namespace orrery
