#include <orrery/world/terrain/terrain.hpp>

#include <bit>

namespace orrery {
namespace {

Result<> check_layer(const TerrainLayer& layer) {
  ORRERY_TRY(check_span("TerrainLayer.slopes", layer.slopes));
  return check_span("TerrainLayer.heights", layer.heights);
}

Result<> check_terrain(const Terrain& terrain) {
  if (!std::has_single_bit(terrain.resolution)) {
    return fail("invalid_terrain", "Terrain.resolution is {}, which is no power of two",
                terrain.resolution)
        .hint(format_text("Use {}. It counts cells, and its source may be of any size.",
                          std::bit_floor(terrain.resolution)));
  }
  if (terrain.layers.size() > terrain_layer_count) {
    return fail("invalid_terrain", "a Terrain has {} layers", terrain.layers.size())
        .hint("Keep to four, and vary their colour with its tint.");
  }
  ORRERY_TRY(check_chunks("Terrain.sculpted", terrain.sculpted, 1));
  return check_chunks("Terrain.painted", terrain.painted, terrain_layer_count);
}

}  // namespace

Result<> check_span(std::string_view field, Vec2 span) {
  if (span.x > span.y) {
    return fail("out_of_range", "{} goes from {} down to {}", field, span.x, span.y)
        .hint("Give the least first.");
  }
  return {};
}

void describe(Describer<TerrainNoise>& type) {
  using N = TerrainNoise;
  type.name("TerrainNoise", "Seeded hills, which are added to a terrain's height map.");
  type.field("seed", &N::seed, "Another gives other hills.");
  type.field("height", &N::height, "The most that it adds or takes away.")
      .unit("m")
      .range(0, highest_terrain);
  type.field("steep_height", &N::steep_height,
             "In place of height where the height map is as steep as 45 degrees.")
      .unit("m")
      .range(0, highest_terrain);
  type.field("wavelength", &N::wavelength, "From one of its largest hills to the next.")
      .unit("m")
      .range(0.1, 1e5);
  type.field("octaves", &N::octaves, "How many sizes of hill, each half of the one before.")
      .range(1, 10);
  type.field("ridges", &N::ridges, "From round hills at 0 to sharp crests at 1.").range(0, 1);
}

void describe(Describer<TerrainLayer>& type) {
  using L = TerrainLayer;
  type.name("TerrainLayer", "A kind of ground, which covers the layers before it.");
  type.field("color", &L::color, "Multiplies the texture.").range(0, 16);
  type.field("texture", &L::texture, "An image that tiles.").asset(AssetKind::picture);
  type.field("tile_size", &L::tile_size, "How wide the image lies.").unit("m").range(0.01, 1e4);
  type.field("roughness", &L::roughness, "From a mirror at 0 to matt at 1.").range(0, 1);
  type.field("bumps", &L::bumps, "How uneven the light makes it look.").range(0, 2);
  type.field("automatic", &L::automatic,
             "Whether it lies wherever slopes and heights allow, or only where it is painted.");
  type.field("slopes", &L::slopes, "The least and the greatest that it lies on.")
      .unit("rad")
      .range(0, any_slope.y);
  type.field("heights", &L::heights, "The least and the greatest, from the terrain's entity.")
      .unit("m")
      .range(any_height.x, any_height.y);
  type.field("height_blend", &L::height_blend, "How far to each side of those its edge strays.")
      .unit("m")
      .range(0.01, 1000);
  type.check<check_layer>();
}

void describe(Describer<Terrain>& type) {
  using T = Terrain;
  type.name("Terrain", "A square of solid ground around its entity. It does not turn or scale.");
  type.field("size", &T::size, "Along X and along Z.").unit("m").range(1, 65536);
  type.field("resolution", &T::resolution, "Cells along a side: a power of two.").range(32, 4096);
  type.field("source", &T::source, "A height map, such as a 16-bit PNG or an EXR. Its top is -Z.")
      .asset(AssetKind::geometry);
  type.field("height", &T::height, "Of the height map's white.")
      .unit("m")
      .range(0, highest_terrain);
  type.field("noise", &T::noise, "Hills that need no file.");
  type.field("layers", &T::layers, "Up to four. The first lies wherever no other does.");
  type.field("tint", &T::tint, "An image over all of it, which multiplies its colour.")
      .asset(AssetKind::picture);
  type.field("visible", &T::visible, "Whether it and its foliage are drawn. It collides always.");
  type.field("casts_shadow", &T::casts_shadow, "On itself and on other things.");
  type.field("friction", &T::friction, "As a Collider's.").range(0, 10);
  type.field("physics_layer", &T::physics_layer, "As a Collider's layer.");
  type.field("sculpted", &T::sculpted, "What terrain.brush has done to its heights.");
  type.field("painted", &T::painted, "What terrain.brush has done to its layers.");
  type.check<check_terrain>();
}

}  // namespace orrery
