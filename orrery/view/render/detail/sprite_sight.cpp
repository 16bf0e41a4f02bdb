#include <orrery/view/render/detail/sprite_sight.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::detail {
namespace {

/// Of 255. What is fainter counts as a hole.
constexpr std::uint8_t least_alpha = 16;

/// All that picking keeps of an image.
struct Coverage {
  std::uint32_t width = 0;  ///< 0 if it did not load.
  std::uint32_t height = 0;
  std::vector<bool> solid;
};

std::shared_ptr<const Coverage> coverage_of(const Assets& assets, const std::string& path) {
  return assets.derived<Coverage>("coverage " + path, [&] {
    const Result<CookedTexture> cooked = assets.texture_reader(path)();
    if (!cooked) {
      return Coverage();
    }
    const TextureAsset& texture = cooked->texture;
    Coverage coverage{texture.width, texture.height};
    for (std::uint32_t y = 0; y < texture.height; ++y) {
      for (std::uint32_t x = 0; x < texture.width; ++x) {
        const std::uint8_t alpha =
            texture.format == TextureFormat::rgba16_float ? 255
            : texture.compressed ? compressed_pixel(texture.levels[0], texture.width, x, y)[3]
                                 : texture.levels[0][(std::size_t{y} * texture.width + x) * 4 + 3];
        coverage.solid.push_back(alpha >= least_alpha);
      }
    }
    return coverage;
  });
}

std::shared_ptr<const Coverage> measure(const Assets& assets, SpriteImage& image) {
  std::shared_ptr<const Coverage> coverage = coverage_of(assets, image.path);
  image.size = {static_cast<float>(coverage->width), static_cast<float>(coverage->height)};
  image.failed = coverage->width == 0;
  return coverage;
}

/// A list that has been built, and the coverage of its images.
struct SeenSprites {
  SeenSprites(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size) {
    const auto* assets = world.services().find<Assets>();
    if (assets == nullptr) {
      return;
    }
    list.follow(world, *assets);
    images.resize(list.atlases().image_count());
    for (const std::uint32_t number : list.wanted_images()) {
      images[number] = measure(*assets, list.atlases().image(number));
    }
    list.build({viewpoint, size});
  }

  [[nodiscard]] bool covers(std::uint32_t number, const GpuSprite& quad, Vec2 part) const {
    const Coverage* image = images[number].get();
    if (image == nullptr) {
      return true;
    }
    const auto texel = [](float from, float to, float share, std::uint32_t side) {
      const float at = lerp(from, to, share);
      return std::min<std::size_t>(static_cast<std::size_t>(std::max(at, 0.0F)), side - 1);
    };
    return image->solid[texel(quad.area[1], quad.area[3], part.y, image->height) * image->width +
                        texel(quad.area[0], quad.area[2], part.x, image->width)];
  }

  SpriteList list;
  std::vector<std::shared_ptr<const Coverage>> images;
};

Bounds box_of_tiles(const TileMap& tiles) {
  Bounds box;
  for (const TileChunk& chunk : tiles.chunks) {
    chunk.each([&](Cell cell, Tile) {
      const Vec3 low{static_cast<float>(cell.x), static_cast<float>(cell.y), 0};
      box.include(Bounds{low, low + Vec3{1, 1, 0}});
    });
  }
  return Affine::from_parts({}, {}, {tiles.cell_size.x, tiles.cell_size.y, 1}) * box;
}

Bounds box_of_sprite(const Assets& assets, Atlases& atlases, const Sprite& sprite) {
  const std::size_t known = atlases.image_count();
  const Atlas& atlas = atlases.get(sprite.source.path.view());
  for (std::size_t number = known; number < atlases.image_count(); ++number) {
    measure(assets, atlases.image(static_cast<std::uint32_t>(number)));
  }
  const auto [low, size] =
      box_of(sprite, atlases.cut(atlas, sprite.frame, {}, sprite.region).value_or(Cutout()));
  const Vec3 flips{sprite.flip_x ? -1.0F : 1.0F, sprite.flip_y ? -1.0F : 1.0F, 1};
  return Affine::from_parts({}, {}, flips) *
         Bounds{{low.x, low.y, 0}, {low.x + size.x, low.y + size.y, 0}};
}

}  // namespace

void trace_sprites(Tracer& tracer, const WorldView& world, const Viewpoint& viewpoint,
                   rhi::Size size) {
  const SeenSprites seen(world, viewpoint, size);
  seen.list.order().each([&](const SpriteRun& run) {
    for (const GpuSprite& quad : std::span(run.quads, run.count)) {
      tracer.add_quad(run.entity, quad.corners,
                      [&](Vec2 part) { return seen.covers(run.image, quad, part); });
    }
  });
}

std::vector<Entity> flat_entities(const WorldView& world) {
  std::vector<Entity> entities = Query<With<Sprite>>(world).entities();
  entities.append_range(Query<With<TileMap>>(world).entities());
  return entities;
}

std::vector<Bounds> sprite_boxes(const WorldView& world, std::span<const Entity> entities) {
  std::vector<Bounds> boxes(entities.size());
  const auto* assets = world.services().find<Assets>();
  if (assets == nullptr) {
    return boxes;
  }
  Atlases atlases;
  atlases.use(*assets);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    Bounds own;
    if (const auto* sprite = world.get<Sprite>(entities[index]);
        sprite != nullptr && sprite->visible) {
      own = box_of_sprite(*assets, atlases, *sprite);
    }
    if (const auto* tiles = world.get<TileMap>(entities[index]);
        tiles != nullptr && tiles->visible) {
      own.include(box_of_tiles(*tiles));
    }
    if (!own.empty()) {
      const Bounds box = world.get<WorldTransform>(entities[index])->matrix * own;
      boxes[index] = is_finite(box.low) && is_finite(box.high) ? box : Bounds();
    }
  }
  return boxes;
}

void each_sprite_quad(const WorldView& world, std::span<const Entity> entities,
                      const Viewpoint& viewpoint, rhi::Size size,
                      FunctionRef<void(const std::array<Vec3, 4>&)> visit) {
  std::set<Entity> wanted;
  for (const Entity entity : entities) {
    if (world.has<Sprite>(entity)) {
      wanted.insert(entity);
    }
  }
  if (wanted.empty()) {
    return;
  }
  const SeenSprites seen(world, viewpoint, size);
  seen.list.order().each([&](const SpriteRun& run) {
    if (wanted.contains(run.entity)) {
      std::ranges::for_each(std::span(run.quads, run.count), visit, &GpuSprite::corners);
    }
  });
}

}  // namespace orrery::detail
