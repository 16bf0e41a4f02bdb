#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/terrain/foliage.hpp>

namespace orrery {
namespace {

Result<> check_foliage(const Foliage& foliage) {
  if (foliage.lods.size() > most_foliage_lods ||
      !std::ranges::is_sorted(foliage.lods, {}, &FoliageLod::from)) {
    return fail("out_of_range", "Foliage.lods has more than {} entries, or they are out of order",
                most_foliage_lods)
        .hint("List up to three, from the nearest.");
  }
  ORRERY_TRY(check_span("Foliage.slopes", foliage.slopes));
  ORRERY_TRY(check_span("Foliage.heights", foliage.heights));
  ORRERY_TRY(check_span("Foliage.scales", foliage.scales));
  return check_chunks("Foliage.painted", foliage.painted, 1);
}

void describe_places(Describer<Foliage>& type) {
  using F = Foliage;
  type.field("density", &F::density, "Plants for each square metre, where all allows them.")
      .range(1e-5, 400);
  type.field("seed", &F::seed, "Another gives other places. Give each kind its own.");
  type.field("automatic", &F::automatic,
             "Whether it grows wherever the fields below allow, or only where it is painted.");
  type.field("slopes", &F::slopes, "The least and the greatest that it grows on.")
      .unit("rad")
      .range(0, any_slope.y);
  type.field("heights", &F::heights, "The least and the greatest, from the terrain's entity.")
      .unit("m")
      .range(any_height.x, any_height.y);
  type.field("layers", &F::layers, "How well it grows on each of the terrain's.").range(0, 1);
  type.field("map", &F::map, "An image over all the terrain, whose red multiplies the density.")
      .asset(AssetKind::picture);
  type.field("coverage", &F::coverage, "Below 1, it grows in patches over that much of the ground.")
      .range(0, 1);
  type.field("patch_size", &F::patch_size, "How wide those are.").unit("m").range(0.1, 1e4);
}

}  // namespace

void describe(Describer<FoliageLod>& type) {
  type.name("FoliageLod", "What is drawn for plants that are far away.");
  type.field("source", &FoliageLod::source, "A model or a mesh.").asset(AssetKind::geometry);
  type.field("from", &FoliageLod::from, "The distance from the camera.").unit("m").range(0, 1e5);
}

void describe(Describer<Foliage>& type) {
  using F = Foliage;
  type.name("Foliage", "One kind of plant or stone, all over the Terrain that it is on or below.");
  type.field("source", &F::source, "A model or a mesh, which stands on its origin.")
      .asset(AssetKind::geometry);
  type.field("lods", &F::lods, "Up to three, in place of the source's own levels of detail.");
  describe_places(type);
  type.field("scales", &F::scales, "The least and the greatest.").range(1e-3, 1000);
  type.field("lean", &F::lean, "From upright at 0 to square with the ground at 1.").range(0, 1);
  type.field("color", &F::color, "Multiplies its materials.").range(0, 16);
  type.field("other_color", &F::other_color, "Each plant's is between color and this.")
      .range(0, 16);
  type.field("ground_tint", &F::ground_tint, "How much of the terrain's tint it takes.")
      .range(0, 1);
  type.field("translucency", &F::translucency, "How much of the sun shines through.").range(0, 1);
  type.field("sway", &F::sway, "How far a Wind of 10 m/s bends its top, as a part of its height.")
      .range(0, 2);
  type.field("distance", &F::distance, "How far from the camera it is drawn.")
      .unit("m")
      .range(1, 1e5);
  type.field("fade", &F::fade, "The last part of that, over which plants shrink away one by one.")
      .range(0, 0.95);
  type.field("visible", &F::visible, "Whether it is drawn.");
  type.field("casts_shadow", &F::casts_shadow, "In the sun, within its shadow_distance.");
  type.field("painted", &F::painted, "What foliage.paint has done.");
  type.check<check_foliage>();
}

void describe(Describer<Wind>& type) {
  type.name("Wind", "Sways all Foliage. Of several, the first counts.");
  type.field("velocity", &Wind::velocity, "In the world.").unit("m/s").range(-100, 100);
  type.field("gusts", &Wind::gusts, "From steady at 0 to coming and going at 1.").range(0, 1);
}

Result<Entity> terrain_under_foliage(const WorldView& world, Entity foliage) {
  for (Entity entity = foliage; entity; entity = parent_of(world, entity)) {
    if (world.has<Terrain>(entity)) {
      return entity;
    }
  }
  return fail("no_terrain", "{} has Foliage, and no terrain to grow on",
              entity_label(world, foliage))
      .hint("Make it a child of an entity that has a Terrain.");
}

}  // namespace orrery
