#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/sensors/looks.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/terrain/ground.hpp>
#include <orrery/world/visual/material.hpp>

#include <map>
#include <mutex>

namespace orrery::detail::sensors {
namespace {

constexpr std::int32_t most_terrain_cells = 128;
constexpr std::size_t most_terrains_kept = 256;

rhi::SamplerDescriptor sampling_of(const TextureSlot& slot) {
  return {.label = "sensor",
          .filter = slot.nearest ? rhi::Filter::nearest : rhi::Filter::linear,
          .wrap_u = static_cast<rhi::Wrap>(slot.wrap_u),
          .wrap_v = static_cast<rhi::Wrap>(slot.wrap_v)};
}

std::shared_ptr<Pattern> file_pattern(const Assets& assets, std::string_view path, bool nearest) {
  Result<CookedTexture> cooked = path.empty() ? fail(Error()) : assets.texture_reader(path)();
  if (!cooked) {
    return nullptr;
  }
  const auto texture = std::make_shared<const TextureAsset>(std::move(cooked->texture));
  constexpr rhi::Format formats[] = {rhi::Format::rgba8, rhi::Format::rgba8_srgb,
                                     rhi::Format::rgba16_float};
  return std::make_shared<Pattern>(texture,
                                   Mipmaps{{texture->width, texture->height},
                                           formats[std::to_underlying(texture->format)],
                                           texture->compressed,
                                           texture->levels},
                                   sampling_of({.nearest = nearest}));
}

std::shared_ptr<const Pattern> model_pattern(const MeshAsset& asset, const TextureSlot& slot) {
  if (slot.texture < 0) {
    return nullptr;
  }
  const Texture& texture = asset.model->textures[slot.texture];
  return std::make_shared<Pattern>(
      asset.model,
      Mipmaps{{texture.width, texture.height},
              texture.srgb ? rhi::Format::rgba8_srgb : rhi::Format::rgba8,
              texture.compressed,
              texture.levels},
      sampling_of(slot));
}

Material material_of(const MaterialFile& file) {
  return {.base_color = file.color,
          .emissive = file.emissive_texture.path.empty() ? file.emissive : Vec3(),
          .alpha_cutoff = file.alpha_cutoff,
          .alpha_mode = file.alpha,
          .double_sided = file.double_sided,
          .unlit = file.unlit,
          .base_color_texture = {
              .uv_x = {file.tiling.x, 0}, .uv_y = {0, file.tiling.y}, .uv_offset = file.offset}};
}

Looks make_mesh_looks(const Assets& assets, std::string_view path, std::string_view material) {
  const Result<MeshAsset> found = assets.mesh(path);
  const MeshAsset asset = found ? *found : *assets.mesh("builtin:cube");
  const Result<MaterialFile> file =
      material.empty() ? fail(Error()) : load_material(assets, material);
  const auto painted =
      file ? file_pattern(assets, file->color_texture.path.view(), file->nearest) : nullptr;
  Looks looks;
  for (const Primitive& primitive : asset.mesh().primitives) {
    if (primitive.topology != Topology::triangles || primitive.index_count == 0) {
      continue;
    }
    Material own = asset.model->materials[primitive.material];
    own.emissive = own.emissive_texture.texture < 0 ? own.emissive : Vec3();
    looks.push_back({{asset.model, &asset.mesh()},
                     primitive.first_index,
                     primitive.index_count,
                     file ? material_of(*file) : own,
                     file ? painted : model_pattern(asset, own.base_color_texture),
                     hash_text(material, hash_text(path)) + looks.size()});
  }
  return looks;
}

Vertex ground_vertex(const Terrain& terrain, const HeightField& field, std::int32_t x,
                     std::int32_t z, std::int32_t stride) {
  const Vec3 point = field.vertex(x, z);
  const Vec3 normal = normalize(Vec3{field.height(x - stride, z) - field.height(x + stride, z),
                                     2 * field.cell_size() * static_cast<float>(stride),
                                     field.height(x, z - stride) - field.height(x, z + stride)});
  const auto shares = layers_at(terrain, field, {point, normal});
  Vec3 color = terrain.layers.empty() ? Vec3{0.13F, 0.22F, 0.06F} : Vec3();
  for (std::size_t layer = 0; layer < std::min(shares.size(), terrain.layers.size()); ++layer) {
    const Color& own = terrain.layers[layer].color;
    color = color + Vec3{own.r, own.g, own.b} * shares[layer];
  }
  const auto level = [](float part) {
    return static_cast<std::uint16_t>(std::clamp(part, 0.0F, 1.0F) * 0xffff);
  };
  return {.position = point,
          .normal = normal,
          .color = {level(color.x), level(color.y), level(color.z), 0xffff}};
}

Looks make_terrain_looks(const Terrain& terrain, const HeightField& field) {
  const std::int32_t stride = std::max(field.cells() / most_terrain_cells, 1);
  const auto side = static_cast<std::uint32_t>(field.cells() / stride) + 1;
  const auto mesh = std::make_shared<Mesh>();
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      mesh->vertices.push_back(ground_vertex(terrain, field,
                                             static_cast<std::int32_t>(column) * stride,
                                             static_cast<std::int32_t>(row) * stride, stride));
      if (const std::uint32_t at = row * side + column; row + 1 < side && column + 1 < side) {
        mesh->indices.append_range(
            std::array{at, at + side, at + side + 1, at, at + side + 1, at + 1});
      }
    }
  }
  mesh->bounds = field.bounds();
  return {{.mesh = mesh, .index_count = static_cast<std::uint32_t>(mesh->indices.size())}};
}

/// A terrain can be sculpted in each tick, so the Assets do not keep each version for good.
struct TerrainShelf {
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
  mutable std::map<std::uint64_t, std::shared_ptr<const Looks>> by_hash;
};

}  // namespace

std::shared_ptr<const Looks> mesh_looks(const Assets& assets, std::string_view mesh,
                                        std::string_view material) {
  const std::string name =
      is_shape(mesh) ? format_text("?{}", shape_hash(mesh)) : std::string(mesh);
  return assets.derived<Looks>(format_text("sensor mesh {}\n{}", name, material),
                               [&] { return make_mesh_looks(assets, mesh, material); });
}

std::shared_ptr<const Looks> posed_looks(const Looks& rigid, Mesh posed) {
  const auto mesh = std::make_shared<const Mesh>(std::move(posed));
  auto looks = std::make_shared<Looks>(rigid);
  for (Look& look : *looks) {
    look.mesh = mesh;
  }
  return looks;
}

std::shared_ptr<const Looks> terrain_looks(const WorldView& world, const PlacedTerrain& terrain) {
  const auto shelf = world.services().get<Assets>().derived<TerrainShelf>(
      "sensor terrains", [] { return TerrainShelf(); });
  const Terrain& form = *world.get<Terrain>(terrain.entity);
  const std::uint64_t hash = hash_objects(type_of<Terrain>(), &form);
  const std::scoped_lock lock(*shelf->mutex);
  if (shelf->by_hash.size() > most_terrains_kept) {
    shelf->by_hash.clear();
  }
  std::shared_ptr<const Looks>& looks = shelf->by_hash[hash];
  if (looks == nullptr) {
    looks = std::make_shared<const Looks>(make_terrain_looks(form, *terrain.field));
  }
  return looks;
}

std::shared_ptr<const Looks> square_looks(const Assets& assets, std::string_view path) {
  return assets.derived<Looks>(format_text("sensor square {}", path), [&] {
    const auto mesh = std::make_shared<Mesh>();
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
      mesh->vertices.push_back({.position = {corner.x, corner.y, 0}, .uv = {corner, corner}});
    }
    mesh->indices = {0, 1, 2, 2, 1, 3};
    mesh->bounds = {{0, 0, 0}, {1, 1, 0}};
    const std::shared_ptr<Pattern> pattern = file_pattern(assets, path, true);
    if (pattern != nullptr) {
      // A smaller level would mix a sheet's frames.
      pattern->mipmaps.levels = pattern->mipmaps.levels.first(1);
    }
    return Looks{{.mesh = mesh,
                  .index_count = 6,
                  .material = {.alpha_mode = AlphaMode::blend, .double_sided = true, .unlit = true},
                  .pattern = pattern}};
  });
}

}  // namespace orrery::detail::sensors
