#include <orrery/sim/streaming/components.hpp>
#include <orrery/sim/streaming/split.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery {
namespace {

/// A tree with one of these is the whole world's.
constexpr std::string_view worldwide_components[] = {
    "AudioListener", "Camera",   "CellAnchor", "CellGrid",  "Environment",
    "Foliage",       "Parallax", "Persistent", "Rendering", "ScreenReflections",
    "Sun",           "Terrain",  "TileMap"};
constexpr std::string_view scenery_components[] = {
    "Collider",  "Collider2D", "Emitter",  "Model", "MeshRenderer",     "PointLight",
    "SpotLight", "Sprite",     "Streamed", "Decal", "IrradianceVolume", "ReflectionProbe"};

struct TreeSurvey {
  bool is_scenery = false;
  bool is_worldwide = false;
  Bounds bounds;
  std::vector<Entity> references;
};

Entity root_above(const WorldView& world, Entity entity) {
  while (const Entity parent = parent_of(world, entity)) {
    entity = parent;
  }
  return entity;
}

void survey_entity(const WorldView& world, Entity entity, TreeSurvey& survey) {
  const Assets& assets = world.services().get<Assets>();
  const Value components = components_value(world, entity, [&](Entity other) {
    survey.references.push_back(other);
    return Value(other);
  });
  for (const Member& component : components.members()) {
    survey.is_scenery |= std::ranges::contains(scenery_components, component.key.view());
    survey.is_worldwide |= std::ranges::contains(worldwide_components, component.key.view());
  }
  if (const auto* emitter = world.get<Emitter>(entity)) {
    const auto file = load_particles(assets, emitter->source.path.view());
    survey.is_worldwide |= file && (*file)->space == ParticleSpace::camera;
  }
  const Affine place = world_matrix(world, entity);
  if (const auto* look = world.get<MeshRenderer>(entity)) {
    if (const Result<MeshAsset> mesh = assets.mesh(look->mesh.path.view())) {
      survey.bounds.include(place * mesh->mesh().bounds);
    }
  }
  if (const auto half = from_value<Vec3>(components["Collider"]["half_extents"])) {
    survey.bounds.include(place * Bounds{-*half, *half});
  }
}

}  // namespace

SplitPlan plan_split(const WorldView& world, const CellIndex& index,
                     std::span<const Entity> roots) {
  std::map<Entity, TreeSurvey> surveys;
  for (const Entity entity : world.entities()) {
    survey_entity(world, entity, surveys[root_above(world, entity)]);
  }
  SplitPlan plan;
  std::map<Entity, CellPlace> going;
  for (const auto& [root, survey] : surveys) {
    const bool chosen = roots.empty() ? survey.is_scenery && !survey.is_worldwide
                                      : std::ranges::contains(roots, root);
    const auto place = index.place_of(world_matrix(world, root).origin);
    const Vec2 extent = index.flatten(survey.bounds.high - survey.bounds.low);
    if (chosen && roots.empty() && std::max(extent.x, extent.y) > 1.5F * index.size) {
      plan.stayers.push_back({root, "it is much wider than a cell"});
    } else if (chosen && place) {
      going.emplace(root, *place);
    }
  }
  const auto cell_of = [&](Entity root) {
    const auto found = going.find(root);
    return found != going.end() ? std::optional(found->second) : std::nullopt;
  };
  // One that stays may in turn hold back what it refers to.
  for (std::size_t before = SIZE_MAX; std::exchange(before, going.size()) != going.size();) {
    for (const auto& [root, survey] : surveys) {
      for (const Entity other : survey.references) {
        if (!world.alive(other) || cell_of(root) == cell_of(root_above(world, other))) {
          continue;
        }
        const std::string reason =
            format_text("{} refers to {}, which would be in another file",
                        entity_label(world, root), entity_label(world, other));
        for (const Entity stayer : {root, root_above(world, other)}) {
          if (going.erase(stayer) > 0) {
            plan.stayers.push_back({stayer, reason});
          }
        }
      }
    }
  }
  for (const auto& [root, place] : going) {
    plan.cells[place].push_back(root);
  }
  return plan;
}

}  // namespace orrery
