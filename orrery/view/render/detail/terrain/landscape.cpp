#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/terrain/landscape.hpp>
#include <orrery/view/render/detail/terrain/patches.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/terrain/ground.hpp>

namespace orrery::detail {
namespace {

constexpr std::uint32_t largest_horizon = 512;

/// ground.wgsl
struct GpuGround {
  struct Layer {
    Vec3 color;
    float roughness = 0;
    Vec2 slopes;
    Vec2 heights;
    float tiles_a_metre = 0;  ///< 0 without a texture.
    float bumps = 0;
    float height_blend = 1;
    float unused = 0;
  };

  Vec3 corner;
  float cell = 0;
  float cells = 0;
  std::uint32_t has_tint = 0;
  std::uint32_t has_paint = 0;
  std::uint32_t unused = 0;
  std::array<Layer, terrain_layer_count> layers;
};

void want_image(TextureStream& stream, const Assets& assets, const AssetRef& image,
                TextureStream::Use use) {
  if (!image.path.empty()) {
    stream.want(assets, {std::string(image.path.view()), use});
  }
}

}  // namespace

Result<> Landscape::want(rhi::Device& device, const Extract& extract, const Assets& assets) {
  const Snapshot& world = extract.ticks.current();
  std::erase_if(terrains_, [&](const auto& kept) { return !world.has<Terrain>(kept.first); });
  for (const Entity entity : Query<With<Terrain>, With<WorldTransform>>(world).entities()) {
    const Result<> wanted = want_terrain(device, world, entity, assets);
    if (!wanted && wanted.error().code == "gpu_lost") {
      return wanted;
    }
    if (!wanted) {
      const std::string label = entity_label(world, entity);
      warnings_.once(fail(wanted.error()).within(format_text("{} is not drawn", label)).error(),
                     label);
      terrains_.erase(entity);
    }
  }
  if (empty()) {
    shared_ = {};
  } else {
    const std::vector<Entity> winds = Query<With<Wind>>(world).entities();
    wind_ = winds.empty() ? Wind{{}} : *world.get<Wind>(std::ranges::min(winds));
  }
  return want_plants(device, world, assets);
}

Result<> Landscape::want_terrain(rhi::Device& device, const WorldView& world, Entity entity,
                                 const Assets& assets) {
  const Terrain& terrain = *world.get<Terrain>(entity);
  if (!terrain.visible) {
    terrains_.erase(entity);
    return {};
  }
  if (const std::uint32_t most = device.adapter().max_texture_size; terrain.resolution >= most) {
    return fail("too_large", "its resolution needs a texture wider than this GPU's {}", most)
        .hint("Halve Terrain.resolution.");
  }
  ORRERY_TRY_ASSIGN(const PlacedTerrain placed, PlacedTerrain::of(world, entity));
  DrawnTerrain& drawn = terrains_[entity];
  drawn.terrain = terrain;
  drawn.corner = placed.origin - Vec3{terrain.size / 2, 0, terrain.size / 2};
  ORRERY_TRY_ASSIGN(const bool changed,
                    drawn.maps.update(device, placed.field, world.services().find<Scheduler>()));
  if (changed) {
    ++uploads_;
    drawn.horizon_to_sun.reset();
  }
  want_image(materials_.stream(), assets, terrain.tint, TextureStream::Use::color);
  for (const TerrainLayer& layer : terrain.layers) {
    want_image(materials_.stream(), assets, layer.texture, TextureStream::Use::color);
  }
  return drawn.paint.update(device, terrain.painted, terrain_layer_count, placed.field->cells());
}

Result<> Landscape::want_plants(rhi::Device& device, const WorldView& world, const Assets& assets) {
  for (auto& [ground, drawn] : terrains_) {
    std::erase_if(drawn.plants, [&](const auto& kept) {
      const auto* foliage = world.get<Foliage>(kept.first);
      return foliage == nullptr || !foliage->visible ||
             terrain_under_foliage(world, kept.first).value_or(Entity()) != ground;
    });
  }
  for (const Entity entity : Query<With<Foliage>>(world).entities()) {
    const Foliage& foliage = *world.get<Foliage>(entity);
    const Result<Entity> ground = terrain_under_foliage(world, entity);
    if (!ground) {
      warnings_.once(ground.error(), entity_label(world, entity));
    } else if (const auto drawn = terrains_.find(*ground);
               drawn != terrains_.end() && foliage.visible) {
      PlantKind& kind = drawn->second.plants[entity];
      kind.foliage = foliage;
      ORRERY_TRY(kind.gather(assets, meshes_, materials_, warnings_));
      ORRERY_TRY(kind.paint.update(device, foliage.painted, 1, drawn->second.maps.field().cells()));
      want_image(materials_.stream(), assets, foliage.map, TextureStream::Use::data);
    }
  }
  return {};
}

rhi::Texture Landscape::find_image(const AssetRef& image, TextureStream::Use use) const {
  return image.path.empty()
             ? rhi::Texture()
             : materials_.stream().find({std::string(image.path.view()), use}).texture;
}

Result<> Landscape::make_shared_parts(Frame& frame) {
  Shared made{.anisotropy = frame.settings.anisotropy};
  const std::vector<std::uint32_t> indices = detail::patch_indices();
  const auto bytes = std::as_bytes(std::span(indices));
  ORRERY_TRY_ASSIGN(made.patch_indices,
                    frame.device.create_buffer({"patch", rhi::BufferUsage::index, bytes.size()}));
  ORRERY_TRY(frame.device.write(*made.patch_indices, 0, bytes));
  ORRERY_TRY_ASSIGN(made.map_sampler, frame.device.create_sampler({.label = "terrain maps",
                                                                   .anisotropy = made.anisotropy}));
  ORRERY_TRY_ASSIGN(made.tile_sampler,
                    frame.device.create_sampler({.label = "terrain layers",
                                                 .wrap_u = rhi::Wrap::repeat,
                                                 .wrap_v = rhi::Wrap::repeat,
                                                 .anisotropy = made.anisotropy}));
  shared_ = std::move(made);
  return {};
}

Result<> Landscape::prepare(Frame& frame, const Fixtures& fixtures, const Scene& scene) {
  if (!empty() && shared_.anisotropy != frame.settings.anisotropy) {
    ORRERY_TRY(make_shared_parts(frame));
  }
  for (auto& [entity, drawn] : terrains_) {
    const bool shades = drawn.terrain.casts_shadow && scene.sun && scene.sun->sun.shadows;
    ORRERY_TRY(prepare_terrain(frame, fixtures, drawn, shades ? scene.sun->to_sun : Vec3{0, 1, 0}));
    for (auto& [owner, kind] : drawn.plants) {
      kind.map = find_image(kind.foliage.map, TextureStream::Use::data);
    }
  }
  return {};
}

Result<> Landscape::prepare_terrain(Frame& frame, const Fixtures& fixtures, DrawnTerrain& drawn,
                                    Vec3 to_sun) {
  const Terrain& terrain = drawn.terrain;
  const auto or_blank = [&](rhi::Texture texture) {
    return texture ? texture : *fixtures.no_texture;
  };
  const rhi::Texture tint = find_image(terrain.tint, TextureStream::Use::color);
  drawn.inputs = {{"heights", drawn.maps.heights()},
                  {"normals", drawn.maps.normals()},
                  {"layer_paint", or_blank(drawn.paint.texture())},
                  {"tint", or_blank(tint)},
                  {"map_sampler", *shared_.map_sampler},
                  {"tile_sampler", *shared_.tile_sampler}};
  GpuGround ground{drawn.corner, drawn.maps.field().cell_size(),
                   static_cast<float>(terrain.resolution), tint ? 1U : 0U,
                   drawn.paint.texture() ? 1U : 0U};
  for (std::size_t index = 0; index < terrain_layer_count; ++index) {
    const bool exists = index < terrain.layers.size();
    // Paint for a layer that has since been removed shows the first.
    const TerrainLayer layer =
        terrain.layers.empty() ? TerrainLayer() : terrain.layers[exists ? index : 0];
    const rhi::Texture texture = find_image(layer.texture, TextureStream::Use::color);
    ground.layers[index] = {rgb(layer.color),
                            layer.roughness,
                            exists && layer.automatic ? layer.slopes : Vec2{9, 9},
                            layer.heights,
                            texture ? 1 / layer.tile_size : 0,
                            layer.bumps,
                            layer.height_blend};
    constexpr std::array names{"layer_0", "layer_1", "layer_2", "layer_3"};
    drawn.inputs.push_back({names[index], or_blank(texture)});
  }
  drawn.inputs.push_back({"ground", frame.uniform(ground)});

  const std::uint32_t side = std::min(terrain.resolution, largest_horizon);
  ORRERY_TRY_ASSIGN(
      const bool blank,
      drawn.horizon.fit(frame.device, frame.filtered("horizon", rhi::Format::rgba8, {side, side})));
  Resource horizon = drawn.horizon.import_into(frame);
  if (std::exchange(drawn.horizon_to_sun, to_sun) != to_sun || blank) {
    Inputs inputs = drawn.inputs;
    inputs.push_back({"to_sun", frame.uniform(to_sun)});
    horizon =
        frame.filter("horizon", {"horizon.wgsl"}, std::move(inputs), frame.graph.next(horizon));
    frame.graph.keep(horizon);
  }
  drawn.inputs.push_back({"horizon", horizon});
  return {};
}

}  // namespace orrery::detail
