#include <orrery/base/core/hash.hpp>
#include <orrery/sim/streaming/detail/clustering.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/material.hpp>

#include <cmath>
#include <map>

namespace orrery {
namespace {

template <class T>
std::uint64_t hash_plain(std::uint64_t hash, const T& value) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), hash);
}

/// A material's colour, with a small copy of its texture.
struct Swatch {
  static constexpr std::uint32_t widest = 64;

  Color color;
  TextureSlot slot;
  bool srgb = false;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> pixels;

  /// `image` is a Texture or a TextureAsset.
  void take(const auto& image) {
    std::size_t level = 0;
    while (level + 1 < image.levels.size() &&
           std::max(image.width, image.height) >> level > widest) {
      ++level;
    }
    width = std::max(image.width >> level, 1U);
    height = std::max(image.height >> level, 1U);
    pixels =
        image.compressed ? decompress(image.levels[level], width, height) : image.levels[level];
  }

  [[nodiscard]] Vec3 at(Vec2 uv) const {
    const Vec3 plain{color.r, color.g, color.b};
    uv = slot.uv_x * uv.x + slot.uv_y * uv.y + slot.uv_offset;
    if (pixels.empty() || !is_finite(Vec3{uv.x, uv.y, 0})) {
      return plain;
    }
    const auto texel = [](float along, std::uint32_t size) {
      const float part = along - std::floor(along);
      return std::min(static_cast<std::uint32_t>(part * static_cast<float>(size)), size - 1);
    };
    const std::size_t first = 4 * (std::size_t{texel(uv.y, height)} * width + texel(uv.x, width));
    const auto light = [&](std::size_t channel) {
      const float value = static_cast<float>(pixels[first + channel]) / 255;
      if (!srgb) {
        return value;
      }
      return value < 0.04045F ? value / 12.92F : math::pow((value + 0.055F) / 1.055F, 2.4F);
    };
    return plain * Vec3{light(0), light(1), light(2)};
  }
};

/// A mesh with one choice of materials, as coloured triangles.
struct ProxySource {
  struct Level {
    float error = 0;
    std::vector<detail::ProxyTriangle> triangles;
  };

  std::vector<Level> levels;  ///< From the finest.
  bool skinned = false;
  std::uint64_t hash = 0;
};

Result<Swatch> swatch_of(const Assets& assets, const ModelAsset& model, std::uint32_t number,
                         std::string_view material) {
  if (material.empty()) {
    const Material& own = model.materials[number];
    Swatch swatch{own.base_color, own.base_color_texture};
    if (swatch.slot.texture >= 0) {
      swatch.srgb = model.textures[swatch.slot.texture].srgb;
      swatch.take(model.textures[swatch.slot.texture]);
    }
    return swatch;
  }
  ORRERY_TRY_ASSIGN(const MaterialFile file, load_material(assets, material));
  Swatch swatch{file.color,
                {.uv_x = {file.tiling.x, 0}, .uv_y = {0, file.tiling.y}, .uv_offset = file.offset}};
  if (!file.color_texture.path.empty()) {
    ORRERY_TRY_ASSIGN(const auto image, assets.texture(file.color_texture.path.view()));
    swatch.srgb = image->format == TextureFormat::rgba8_srgb;
    if (image->format != TextureFormat::rgba16_float) {
      swatch.take(*image);
    }
  }
  return swatch;
}

void add_colored(std::vector<detail::ProxyTriangle>& triangles, const Mesh& mesh,
                 std::span<const std::uint32_t> indices, const Swatch& swatch) {
  for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
    detail::ProxyTriangle& triangle = triangles.emplace_back();
    Vec2 uv;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vertex& vertex = mesh.vertices[indices[first + corner]];
      triangle.corners[corner] = vertex.position;
      uv = uv + vertex.uv[swatch.slot.uv_set] * (1.0F / 3);
      triangle.color +=
          Vec3{static_cast<float>(vertex.color[0]), static_cast<float>(vertex.color[1]),
               static_cast<float>(vertex.color[2])};
    }
    triangle.color = triangle.color * swatch.at(uv) / (3 * 65535.0F);
  }
}

Result<ProxySource> read_proxy_source(const Assets& assets, const MeshRenderer& look) {
  ORRERY_TRY_ASSIGN(const MeshAsset asset, assets.mesh(look.mesh.path.view()));
  const Mesh& mesh = asset.mesh();
  ProxySource source{std::vector<ProxySource::Level>(1 + mesh.lods.size()), !mesh.weights.empty()};
  std::vector<std::size_t> firsts(mesh.lods.size());
  for (std::size_t number = 0; number < mesh.primitives.size(); ++number) {
    const Primitive& primitive = mesh.primitives[number];
    ORRERY_TRY_ASSIGN(const Swatch swatch, swatch_of(assets, *asset.model, primitive.material,
                                                     look.material.path.view()));
    for (std::size_t level = 0; level < source.levels.size(); ++level) {
      auto indices = std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
      if (level > 0) {
        const MeshLod& lod = mesh.lods[level - 1];
        indices = std::span(lod.indices).subspan(firsts[level - 1], lod.index_counts[number]);
        firsts[level - 1] += indices.size();
        source.levels[level].error = lod.error;
      }
      if (primitive.topology == Topology::triangles) {
        add_colored(source.levels[level].triangles, mesh, indices, swatch);
      }
    }
  }
  source.hash = hash_bytes(std::as_bytes(std::span(source.levels.front().triangles)));
  return source;
}

bool moves_by_itself(const WorldView& world, Entity entity) {
  const Value components = components_value(world, entity);
  const Value& body = components["RigidBody"];
  return (body.is_object() && body["motion"].as_string() != "static") ||
         std::ranges::any_of(components.members(), [](const Member& component) {
           return component.key == "Animator" || component.key.view().starts_with("Character");
         });
}

struct ProxyInstance {
  const ProxySource* source = nullptr;
  Affine place;
  Vec3 color;
};

}  // namespace

struct ProxyBaker::Sources {
  Result<std::vector<ProxyInstance>> instances_in(const WorldView& world) {
    std::vector<ProxyInstance> instances;
    for (const Entity root : world.entities()) {
      if (!parent_of(world, root)) {
        ORRERY_TRY_ASSIGN(const auto own, instances_below(world, root));
        instances.append_range(own);
      }
    }
    return instances;
  }

  Result<std::vector<ProxyInstance>> instances_below(const WorldView& world, Entity root) {
    std::vector<ProxyInstance> instances;
    bool moves = false;
    for (const Entity entity : subtree_of(world, root)) {
      moves |= moves_by_itself(world, entity);
      const auto* look = world.get<MeshRenderer>(entity);
      if (look == nullptr || !look->visible || look->color.a < 0.5F || look->mesh.path.empty()) {
        continue;
      }
      const std::string key =
          format_text("{}\n{}", look->mesh.path.view(), look->material.path.view());
      if (!known.contains(key)) {
        ORRERY_TRY_ASSIGN(known[key], read_proxy_source(world.services().get<Assets>(), *look));
      }
      moves |= known[key].skinned;
      instances.push_back({&known[key],
                           world_matrix(world, entity),
                           {look->color.r, look->color.g, look->color.b}});
    }
    instances.resize(moves ? 0 : instances.size());
    return instances;
  }

  std::map<std::string, ProxySource> known;
};

ProxyBaker::ProxyBaker() : sources_(std::make_unique<Sources>()) {}
ProxyBaker::~ProxyBaker() = default;

Result<std::uint64_t> ProxyBaker::hash(const WorldView& cell) {
  ORRERY_TRY_ASSIGN(const auto instances, sources_->instances_in(cell));
  std::uint64_t sum = 0;
  for (const auto& [source, place, color] : instances) {
    // A sum, since their order changes nothing that can be seen.
    sum += hash_plain(hash_plain(source->hash, place), color);
  }
  return sum;
}

Result<ProxyMesh> ProxyBaker::bake(const WorldView& cell, Vec3 origin,
                                   const ProxySettings& settings) {
  ORRERY_TRY_ASSIGN(const auto instances, sources_->instances_in(cell));
  std::vector<detail::ProxyTriangle> triangles;
  for (const auto& [source, place, color] : instances) {
    // The importer's levels of detail have done the finer work.
    const float scale = std::max({length(place.x), length(place.y), length(place.z)});
    std::size_t level = source->levels.size() - 1;
    while (level > 0 && source->levels[level].error * scale > settings.detail / 2) {
      --level;
    }
    for (detail::ProxyTriangle triangle : source->levels[level].triangles) {
      for (Vec3& corner : triangle.corners) {
        corner = place.point(corner) - origin;
      }
      if (place.determinant() < 0) {
        std::swap(triangle.corners[1], triangle.corners[2]);
      }
      triangle.color = triangle.color * color;
      if (std::ranges::all_of(triangle.corners,
                              [](Vec3 corner) { return length(corner) < 1e9F; })) {
        triangles.push_back(triangle);
      }
    }
  }
  ProxyMesh mesh = detail::cluster_triangles(triangles, settings.detail, settings.triangles);
  mesh.origin = origin;
  return mesh;
}

}  // namespace orrery
