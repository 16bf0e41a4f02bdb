#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/sprite_list.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <bit>
#include <cmath>
#include <ranges>

namespace orrery::detail {
namespace {

/// Of a repeating Parallax, along each axis.
constexpr float most_copies = 64;
/// In cells: how far outside its chunk a large tile is looked for.
constexpr float tile_overhang = 32;

// Numbers that sort as the ones that they are made from.
std::uint32_t sortable(std::int32_t number) {
  return static_cast<std::uint32_t>(number) ^ 0x8000'0000U;
}
std::uint32_t sortable(float number) {
  const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);
  return (bits >> 31) != 0 ? ~bits : bits | 0x8000'0000U;
}

/// Keeps its length as it turns.
Vec3 blend_axis(Vec3 from, Vec3 to, float fraction) {
  return from == to
             ? to
             : normalize(lerp(from, to, fraction)) * lerp(length(from), length(to), fraction);
}

}  // namespace

SpriteKey sprite_key(Entity entity, std::int32_t layer, std::int32_t order, float depth) {
  return {entity.index, 0, sortable(order), sortable(-depth), sortable(layer)};
}

class SpriteList::Builder {
 public:
  Builder(const SpriteList& list, const SpriteView& view)
      : list_(list),
        view_(view),
        camera_(camera_view(view.viewpoint, view.size)),
        frustum_(view.cull ? Frustum(camera_, false) : Frustum()),
        seconds_(game_seconds(*list.world_)) {}

  void add_sprites(Page& page) const {
    for (std::size_t row = 0; row < page.sprites.size(); ++row) {
      const Sprite& sprite = page.sprites[row];
      const std::optional<Cutout> cutout =
          sprite.visible && sprite.color.a > 0
              ? list_.atlases_.cut(*page.atlases[row], sprite.frame, {}, sprite.region)
              : std::nullopt;
      if (cutout) {
        add_sprite(page.output, page.entities[row], sprite, *cutout, page.places[row]);
      }
    }
  }

  void add_tiles(Map& entry) const {
    const TileMap& tiles = *list_.world_->get<TileMap>(entry.entity);
    if (!tiles.visible || !(tiles.color.a > 0) || tiles.chunks.empty()) {
      return;
    }
    const Affine place = blended(entry.entity, *list_.world_->get<WorldTransform>(entry.entity));
    const Vec2 chunk_size = tiles.cell_size * chunk_side;
    const auto box_of_chunk = [&](const TileChunk& chunk, float more) {
      const Vec2 low{static_cast<float>(chunk.x) * chunk_size.x,
                     static_cast<float>(chunk.y) * chunk_size.y};
      const Vec2 margin = tiles.cell_size * more;
      return Bounds{{low.x - margin.x, low.y - margin.y, 0},
                    {low.x + chunk_size.x + margin.x, low.y + chunk_size.y + margin.y, 0}};
    };
    const float overhang = overhang_of(tiles, entry.atlases);
    Bounds whole;
    for (const TileChunk& chunk : tiles.chunks) {
      whole.include(box_of_chunk(chunk, overhang));
    }
    each_copy(entry.entity, place, place * whole, [&](Affine map) {
      snap(map, {});
      std::vector<const TileChunk*> seen;
      for (const TileChunk& chunk : tiles.chunks) {
        if (const Bounds box = map * box_of_chunk(chunk, overhang);
            frustum_.touches({box.center(), box.half_extents()})) {
          seen.push_back(&chunk);
        }
      }
      add_chunks(entry, tiles, seen, map);
    });
  }

 private:
  [[nodiscard]] Affine blended(Entity entity, const WorldTransform& now) const {
    if (view_.extract == nullptr || view_.extract->fraction >= 1) {
      return now.matrix;
    }
    const Affine& start = view_.extract->blend_start(entity, now);
    const float fraction = view_.extract->fraction;
    return {blend_axis(start.x, now.matrix.x, fraction),
            blend_axis(start.y, now.matrix.y, fraction), now.matrix.z,
            lerp(start.origin, now.matrix.origin, fraction)};
  }

  /// Moves `map` so that its point `corner` is on a whole pixel.
  void snap(Affine& map, Vec2 corner) const {
    if (const float step = view_.snap; step > 0) {
      const Vec3 at = map.point({corner.x, corner.y, 0});
      // Art is often at half pixels, where rounding errors would decide.
      const auto way = [&](float from) { return std::floor(from / step + 0.51F) * step - from; };
      map.origin += {way(at.x), way(at.y), 0};
    }
  }

  [[nodiscard]] const Parallax* parallax_of(Entity entity) const {
    const auto& numbers = list_.parallax_of_;
    return entity.index < numbers.size() && numbers[entity.index] > 0
               ? &list_.parallaxes_[numbers[entity.index] - 1]
               : nullptr;
  }

  /// Calls `draw` with each place that the entity is drawn in. `bounds` are before any shift.
  template <class Draw>
  void each_copy(Entity entity, Affine map, const Bounds& bounds, const Draw& draw) const {
    const Parallax* parallax = parallax_of(entity);
    if (parallax == nullptr) {
      draw(map);
      return;
    }
    const Vec3 eye = camera_.eye;
    const Vec3 shift{(eye.x - parallax->origin.x) * (1 - parallax->factor.x),
                     (eye.y - parallax->origin.y) * (1 - parallax->factor.y), 0};
    const float spread = camera_.orthographic != 0 ? 1 : math::abs(eye.z - map.origin.z);
    const Vec3 reach = (abs(camera_.right) + abs(camera_.up)) * spread + bounds.half_extents();
    const Vec3 gap = eye - (bounds.center() + shift);
    const auto copies = [](float to_eye, float half, float period) {
      if (!(period > 0) || !(math::abs(to_eye / period) < 1e8F)) {
        return std::pair(0, 0);
      }
      const float each_way = std::fmin(half / period, most_copies / 2);
      return std::pair(static_cast<int>(std::ceil(to_eye / period - each_way)),
                       static_cast<int>(std::floor(to_eye / period + each_way)));
    };
    const auto [left, right] = copies(gap.x, reach.x, parallax->repeat.x);
    const auto [bottom, top] = copies(gap.y, reach.y, parallax->repeat.y);
    const Vec3 origin = map.origin + shift;
    for (int y = top; y >= bottom; --y) {
      for (int x = left; x <= right; ++x) {
        map.origin = origin + Vec3{static_cast<float>(x) * parallax->repeat.x,
                                   static_cast<float>(y) * parallax->repeat.y, 0};
        draw(map);
      }
    }
  }

  /// Planes that face along Z keep their order from any viewpoint.
  [[nodiscard]] float depth_of(const Affine& map, bool is_billboard = false) const {
    const bool upright = !is_billboard && map.x.z == 0 && map.y.z == 0;
    return upright ? math::abs(camera_.eye.z - map.origin.z)
                   : dot(map.origin - camera_.eye, camera_.forward);
  }

  static SpriteKey key_of(Entity entity, const auto& component, float depth, float y) {
    SpriteKey key = sprite_key(entity, component.layer, component.order, depth);
    key[1] = component.y_sort ? sortable(-y) : 0;
    return key;
  }

  void add_sprite(SpritePile& output, Entity entity, const Sprite& sprite, const Cutout& cutout,
                  const WorldTransform& placed) const {
    Affine place = blended(entity, placed);
    if (sprite.billboard) {
      place.x = normalize(camera_.right) * length(place.x);
      place.y = normalize(camera_.up) * length(place.y);
    }
    place.x = sprite.flip_x ? -place.x : place.x;
    place.y = sprite.flip_y ? -place.y : place.y;
    const SpriteBox box = box_of(sprite, cutout);
    const Vec2 half = box.size * 0.5F;
    const Vec3 middle = place.x * (box.low.x + half.x) + place.y * (box.low.y + half.y);
    const Vec3 reach = abs(place.x) * half.x + abs(place.y) * half.y;
    const Bounds bounds{place.origin + middle - reach, place.origin + middle + reach};
    each_copy(entity, place, bounds, [&](Affine map) {
      const float y = map.origin.y;
      snap(map, box.low);
      if (frustum_.touches({map.origin + middle, reach})) {
        const std::size_t first = output.quads.size();
        add_sprite_quads(output.quads, sprite, cutout, box, map);
        output.runs.push_back({key_of(entity, sprite, depth_of(map, sprite.billboard), y),
                               cutout.image, entity, nullptr,
                               static_cast<std::uint32_t>(output.quads.size() - first)});
      }
    });
  }

  /// In cells: the most that any tile reaches out of its own.
  static float overhang_of(const TileMap& tiles, std::span<const Atlas* const> atlases) {
    const float cell = std::min(tiles.cell_pixels.x, tiles.cell_pixels.y);
    float most = 0;
    for (const Atlas* atlas : atlases) {
      const SheetFile& file = atlas->sheet->file;
      const float side = std::max(file.cell.x, file.cell.y);
      most = std::max(most, file.offset != Vec2() ? tile_overhang : cell > 0 ? side / cell - 1 : 0);
      if (std::ranges::any_of(file.frames, [](const SheetFrame& frame) {
            return frame.region.z > 0 || frame.offset != Vec2() || !frame.image.path.empty();
          })) {
        most = std::max(most, tile_overhang);
      }
    }
    return most;
  }

  [[nodiscard]] std::optional<Cutout> cut_tile(const Map& entry, const TileMap& tiles,
                                               Tile tile) const {
    if (tile.set() >= entry.atlases.size()) {
      return Cutout{.image = Cutout::stand_in};
    }
    const Atlas& atlas = *entry.atlases[tile.set()];
    const SheetFrame* own = atlas.sheet->find(tile.frame());
    const SheetAnimation* animation = own != nullptr && !own->animation.empty()
                                          ? atlas.sheet->animation(own->animation.view())
                                          : nullptr;
    return list_.atlases_.cut(atlas,
                              animation != nullptr ? animation->frame_at(seconds_) : tile.frame(),
                              tiles.cell_pixels);
  }

  /// Whole rows of the map go from the top, across chunks, so that large tiles overlap as in Tiled.
  void add_chunks(Map& entry, const TileMap& tiles, std::span<const TileChunk* const> chunks,
                  const Affine& map) const {
    const auto same_row = [](const TileChunk* a, const TileChunk* b) { return a->y == b->y; };
    for (const auto band : std::views::chunk_by(chunks, same_row)) {
      for (std::int32_t row = 0; row < chunk_side; ++row) {
        const std::int32_t y = band.front()->y * chunk_side + chunk_side - 1 - row;
        const SpriteKey key =
            key_of(entry.entity, tiles, depth_of(map),
                   map.point({0, static_cast<float>(y) * tiles.cell_size.y, 0}).y);
        for (const TileChunk* chunk : band) {
          if (std::cmp_less(row, chunk->rows.size())) {
            add_row(entry, tiles, chunk->rows[row].view(), {chunk->x * chunk_side, y}, map, key);
          }
        }
      }
    }
  }

  void add_row(Map& entry, const TileMap& tiles, std::span<const std::uint32_t> row, Cell cell,
               const Affine& map, const SpriteKey& key) const {
    SpritePile& output = entry.output;
    Tile last;
    std::optional<Cutout> cutout;
    for (const std::uint32_t bits : row) {
      const Tile tile{bits};
      if (tile && std::exchange(last, tile) != tile) {
        cutout = cut_tile(entry, tiles, tile);
      }
      if (tile && cutout) {
        if (output.runs.empty() || output.runs.back().image != cutout->image ||
            output.runs.back().key != key) {
          output.runs.push_back({key, cutout->image, entry.entity, nullptr, 0});
        }
        output.quads.push_back(tile_quad(tiles, cell, tile, *cutout, map));
        ++output.runs.back().count;
      }
      ++cell.x;
    }
  }

  const SpriteList& list_;
  const SpriteView& view_;
  GpuView camera_;
  Frustum frustum_;
  double seconds_;
};

void SpriteList::follow(const WorldView& world, const Assets& assets) {
  world_ = &world;
  if (atlases_.use(assets)) {
    pages_.clear();
  }
  follow_sprites();
  std::set<const Atlas*> used;
  for (const Page* page : live_) {
    used.insert_range(page->distinct);
  }
  std::size_t count = 0;
  Query<const TileMap, With<WorldTransform>>(world).each([&](Entity entity, const TileMap& tiles) {
    maps_.resize(std::max(maps_.size(), ++count));
    Map& map = maps_[count - 1];
    map.entity = entity;
    map.atlases.clear();
    for (const AssetRef& source : tiles.tile_sets) {
      used.insert(map.atlases.emplace_back(&atlases_.get(source.path.view())));
    }
  });
  maps_.resize(count);
  wanted_.clear();
  for (const Atlas* atlas : used) {
    wanted_.insert(atlas->image);
    wanted_.insert_range(atlas->frame_images);
  }
  wanted_.erase(wanted_.begin(), wanted_.lower_bound(Cutout::first_image));
  follow_parallax();
}

void SpriteList::follow_sprites() {
  std::map<std::uint64_t, Page> old = std::exchange(pages_, {});
  live_.clear();
  Query<const Sprite, const WorldTransform>(*world_).each_chunk([&](const Chunk& chunk) {
    pages_.insert(old.extract(chunk.key()));
    Page& page = *live_.emplace_back(&pages_[chunk.key()]);
    page.entities = chunk.entities();
    page.sprites = chunk.read<Sprite>();
    page.places = chunk.read<WorldTransform>();
    const std::array stamps{chunk.entities_stamp(), chunk.stamp<Sprite>()};
    if (std::exchange(page.stamps, stamps) == stamps) {
      return;
    }
    page.atlases.clear();
    page.distinct.clear();
    const AssetRef* last = nullptr;
    const Atlas* atlas = nullptr;
    for (const Sprite& sprite : page.sprites) {
      if (last == nullptr || *last != sprite.source) {
        last = &sprite.source;
        atlas = &atlases_.get(last->path.view());
        if (!std::ranges::contains(page.distinct, atlas)) {
          page.distinct.push_back(atlas);
        }
      }
      page.atlases.push_back(atlas);
    }
  });
}

void SpriteList::follow_parallax() {
  const WorldView& world = *world_;
  parallaxes_.clear();
  parallax_of_.clear();
  std::vector<Entity> owners = Query<With<Parallax>>(world).entities();
  // The nearest one above an entity is the last to mark it.
  std::ranges::sort(owners, {}, [&](Entity entity) {
    const auto* links = world.get<Hierarchy>(entity);
    return links != nullptr ? links->depth : 0;
  });
  for (const Entity owner : owners) {
    Parallax& parallax = parallaxes_.emplace_back(*world.get<Parallax>(owner));
    if (const auto* above = world.get<WorldTransform>(parent_of(world, owner))) {
      const Vec3 origin = above->matrix.point({parallax.origin.x, parallax.origin.y, 0});
      parallax.origin = {origin.x, origin.y};
    }
    for (const Entity entity : subtree_of(world, owner)) {
      parallax_of_.resize(std::max<std::size_t>(parallax_of_.size(), entity.index + 1));
      parallax_of_[entity.index] = static_cast<std::uint32_t>(parallaxes_.size());
    }
  }
}

void SpriteList::build(const SpriteView& view, SpritePile* guests) {
  const Builder builder(*this, view);
  std::vector<SpritePile*> outputs;
  std::ranges::for_each(live_, [&](Page* page) { outputs.push_back(&page->output); });
  std::ranges::for_each(maps_, [&](Map& map) { outputs.push_back(&map.output); });
  each_index(scheduler(), outputs.size(), 2, [&](std::size_t index) {
    outputs[index]->quads.clear();
    outputs[index]->runs.clear();
    if (index < live_.size()) {
      builder.add_sprites(*live_[index]);
    } else {
      builder.add_tiles(maps_[index - live_.size()]);
    }
  });
  if (guests != nullptr) {
    outputs.push_back(guests);
  }
  order_.sort(outputs, scheduler());
}

Scheduler* SpriteList::scheduler() const {
  return world_->services().find<Scheduler>();
}

}  // namespace orrery::detail
