#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery {
namespace {

Entity spawn_node(World& world, Identity identity, const ModelNode& node, std::string_view source) {
  const std::array types = {&type_of<Transform>(), &type_of<MeshRenderer>()};
  const Entity entity =
      spawn_entity(world, std::move(identity), std::span(types).first(node.mesh >= 0 ? 2 : 1));
  *world.edit<Transform>(entity) = {node.position, node.rotation, node.scale};
  if (node.mesh >= 0) {
    world.edit<MeshRenderer>(entity)->mesh = {format_text("{}#{}", source, node.mesh)};
  }
  const auto& [kind, color, intensity, range, angle, softness] = node.light;
  if (kind == NodeLight::Kind::point) {
    world.add(entity, PointLight{color, intensity, range});
  } else if (kind == NodeLight::Kind::spot) {
    world.add(entity, SpotLight{color, intensity, range, angle, softness});
  } else if (kind == NodeLight::Kind::sun) {
    world.add(entity, Sun{color, intensity});
  }
  return entity;
}

Result<> expand(World& world, Entity owner, const void* old) {
  const AssetRef source = world.get<Model>(owner)->source;
  if (old != nullptr && static_cast<const Model*>(old)->source == source &&
      world.has<Expansion>(owner)) {
    return {};
  }
  world.remove<Expansion>(owner);
  // A hook of one of the old nodes may have despawned the owner.
  if (source.path.empty() || !world.alive(owner)) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto model, world.services().get<Assets>().model(source.path.view()));
  const auto* identity = world.get<Identity>(owner);
  const std::string owner_id =
      identity != nullptr ? std::string(identity->id.view()) : to_string(owner);
  std::vector<Expansion::Part> parts;
  Result<> linked;
  for (std::size_t i = 0; linked && i < model->nodes.size(); ++i) {
    const ModelNode& node = model->nodes[i];
    const std::string key = std::to_string(node.source_index);
    const Entity parent = node.parent >= 0 ? parts[node.parent].entity : owner;
    const Entity entity = spawn_node(world, {format_text("{}/{}", owner_id, key), node.name}, node,
                                     source.path.view());
    parts.push_back({key, entity, node.name, parent, components_value(world, entity)});
    linked = set_parent(world, entity, parent);
  }
  world.add(owner, Expansion{std::move(parts)});
  return linked;
}

bool same_node(const ModelNode& a, const ModelNode& b) {
  const auto parts = [](const ModelNode& node) {
    return std::tie(node.name, node.source_index, node.parent, node.mesh, node.position,
                    node.rotation, node.scale, node.light);
  };
  return parts(a) == parts(b);
}

}  // namespace

Result<> reload_models(World& world, const Assets& old) {
  for (const Entity owner : Query<With<Model>, With<Expansion>>(world).entities()) {
    if (!world.alive(owner)) {
      continue;
    }
    const SharedString path = world.get<Model>(owner)->source.path;
    ORRERY_TRY_ASSIGN(const auto before, old.model(path.view()));
    ORRERY_TRY_ASSIGN(const auto now, world.services().get<Assets>().model(path.view()));
    if (before != now && !std::ranges::equal(before->nodes, now->nodes, same_node)) {
      ORRERY_TRY(expand_again(world, owner, [&] { return expand(world, owner, nullptr); }));
    }
  }
  // A mesh that something names may be gone.
  return load_assets(world);
}

void describe(Describer<Model>& type) {
  type.name("Model", "A glTF model. Each of its nodes becomes an entity below this one.");
  type.field("source", &Model::source, "A .gltf or .glb file in the project.")
      .asset(AssetKind::model);
}

void register_model(Registry& registry) {
  registry.add_component<Model>().needs<Transform>().on_set(expand).on_remove(
      [](World& world, Entity owner) { world.remove<Expansion>(owner); });
}

}  // namespace orrery
