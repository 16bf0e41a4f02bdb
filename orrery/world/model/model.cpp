#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/pose/repertoire.hpp>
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
  if (!node.morph_weights.empty()) {
    world.add(entity, MorphWeights{node.morph_weights});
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
  const std::vector<bool> wanted = pose::nodes_with_entities(*model);
  std::vector<Entity> entities(wanted.size());
  std::vector<Expansion::Part> parts;
  Result<> linked;
  for (std::uint32_t i = 0; linked && i < model->nodes.size(); ++i) {
    if (!wanted[i]) {
      continue;
    }
    const ModelNode& node = model->nodes[i];
    const std::string key = std::to_string(node.source_index);
    const Entity parent = node.parent >= 0 ? entities[node.parent] : owner;
    const Entity entity = entities[i] = spawn_node(
        world, {format_text("{}/{}", owner_id, key), node.name}, node, source.path.view());
    if (node.skin >= 0 || !node.morph_weights.empty()) {
      world.add(entity, DeformedMesh{owner, i});
    }
    parts.push_back({key, entity, node.name, parent, components_value(world, entity)});
    linked = set_parent(world, entity, parent);
  }
  world.add(owner, Expansion{std::move(parts)});
  return linked;
}

/// A model that takes another's place is not checked, so that its Animator can be set next.
Result<> set_model(World& world, Entity owner, const void* old) {
  ORRERY_TRY(expand(world, owner, old));
  const auto* model = world.get<Model>(owner);
  return old == nullptr && model != nullptr && !model->source.path.empty()
             ? pose::check_animation(world, owner, model->source.path.view())
             : Result<>();
}

bool same_node(const ModelNode& a, const ModelNode& b) {
  const auto parts = [](const ModelNode& node) {
    return std::tie(node.name, node.source_index, node.parent, node.mesh, node.position,
                    node.rotation, node.scale, node.light, node.skin, node.morph_weights);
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
    if (before != now && (!std::ranges::equal(before->nodes, now->nodes, same_node) ||
                          pose::nodes_with_entities(*before) != pose::nodes_with_entities(*now))) {
      ORRERY_TRY(expand_again(world, owner, [&] { return expand(world, owner, nullptr); }));
    }
  }
  // A mesh that something names may be gone.
  return load_assets(world);
}

void describe(Describer<Model>& type) {
  type.name("Model", "A model. Its nodes, other than bare joints, become entities below this one.");
  type.field("source", &Model::source, "A .gltf, .glb, .fbx or .obj file in the project.")
      .asset(AssetKind::model);
}

void register_model(Registry& registry) {
  registry.add_component<Model>().needs<Transform>().on_set(set_model).on_remove(
      [](World& world, Entity owner) { world.remove<Expansion>(owner); });
}

}  // namespace orrery
