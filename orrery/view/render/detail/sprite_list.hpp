#pragma once

#include <orrery/view/render/detail/sprite_quads.hpp>
#include <orrery/view/render/detail/views.hpp>
#include <orrery/world/visual/extract.hpp>

#include <set>

namespace orrery::detail {

/// What a list is made for.
struct SpriteView {
  Viewpoint viewpoint;
  rhi::Size size;
  float snap = 0;  ///< In metres: the steps that things move in, or 0.
  bool cull = true;
  const Extract* extract = nullptr;  ///< To blend between two ticks.
};

/// The sprites and tiles that a view sees, as quads from back to front. It needs no GPU.
///
/// For each frame: follow(), give each of wanted_images() its size, and then for each view,
/// build().
class SpriteList {
 public:
  /// Some quads of one entity that are drawn together.
  struct Run {
    /// From the least significant: its entity, Y, order, depth and layer.
    std::array<std::uint32_t, 5> key;
    Entity entity;
    std::uint32_t first;
    std::uint32_t count;
  };

  /// The world must outlive the calls of build().
  void follow(const WorldView& world, const Assets& assets);
  [[nodiscard]] bool empty() const { return live_.empty() && maps_.empty(); }
  [[nodiscard]] const std::set<std::uint32_t>& wanted_images() const { return wanted_; }
  Atlases& atlases() { return atlases_; }

  void build(const SpriteView& view);
  [[nodiscard]] std::size_t quad_count() const { return quad_count_; }
  /// Calls `visit(Entity, std::span<const GpuSprite>)` for each run, from the back.
  template <class Visitor>
  void each(const Visitor& visit) const {
    for (const std::uint64_t entry : order_) {
      const Place& place = places_[static_cast<std::uint32_t>(entry)];
      visit(place.entity, std::span(place.quads, place.count));
    }
  }

 private:
  struct Output {
    std::vector<GpuSprite> quads;
    std::vector<Run> runs;
  };

  /// A chunk of the ECS's sprites.
  struct Page {
    std::array<std::uint64_t, 2> stamps{};
    std::vector<const Atlas*> atlases;  ///< For each row.
    std::vector<const Atlas*> distinct;
    std::span<const Entity> entities;
    std::span<const Sprite> sprites;
    std::span<const WorldTransform> places;
    Output output;
  };

  struct Map {
    Entity entity;
    std::vector<const Atlas*> atlases;
    Output output;
  };

  struct Place {
    const GpuSprite* quads;
    std::uint32_t count;
    Entity entity;
  };

  class Builder;

  void follow_sprites();
  void follow_parallax();
  void sort(std::span<const Output* const> outputs);

  const WorldView* world_ = nullptr;
  Atlases atlases_;
  std::set<std::uint32_t> wanted_;
  std::map<std::uint64_t, Page> pages_;
  std::vector<Page*> live_;
  std::vector<Map> maps_;
  std::vector<Parallax> parallaxes_;        ///< With their origins in the world.
  std::vector<std::uint32_t> parallax_of_;  ///< By entity index: one more than its place there.

  std::size_t quad_count_ = 0;
  std::vector<Place> places_;
  std::array<std::vector<std::uint32_t>, 5> keys_;
  std::vector<std::uint64_t> order_;  ///< Each ends in a place among `places_`.
  std::vector<std::uint64_t> spare_;
};

}  // namespace orrery::detail
