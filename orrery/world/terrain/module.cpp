#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/terrain/detail/parts.hpp>
#include <orrery/world/terrain/foliage.hpp>
#include <orrery/world/terrain/height_field.hpp>
#include <orrery/world/terrain/module.hpp>

namespace orrery {
namespace {

Result<> follow_terrain(World& world, Entity entity, const void* /*old*/) {
  ORRERY_TRY(HeightField::of(world.services(), *world.get<Terrain>(entity)));
  return {};
}

Result<> check_plant(const AssetRef& source) {
  if (source.path.empty() || source_kind(source.path.view()) == SourceKind::texture) {
    return fail("invalid_terrain", "Foliage has the source '{}', which is no model or mesh",
                source.path.view())
        .hint(R"(Name one like "assets/tree.glb", "assets/plants.glb#2" or "builtin:cone".)");
  }
  return {};
}

Result<> follow_foliage(World& world, Entity entity, const void* /*old*/) {
  const Foliage& foliage = *world.get<Foliage>(entity);
  for (const FoliageLod& lod : foliage.lods) {
    ORRERY_TRY(check_plant(lod.source));
  }
  return check_plant(foliage.source);
}

}  // namespace

std::vector<const Type*> terrain_view_types() {
  return {&type_of<Terrain>(), &type_of<Foliage>(), &type_of<Wind>()};
}

void register_terrain(Registry& registry) {
  registry.add_component<Terrain>().needs<Transform>().on_set(follow_terrain);
  registry.add_component<Foliage>().on_set(follow_foliage);
  registry.add_component<Wind>();
  detail::register_ground_commands(registry);
  detail::register_brush_commands(registry);
}

}  // namespace orrery
