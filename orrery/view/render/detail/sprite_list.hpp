#pragma once

#include <orrery/view/render/detail/sprite_order.hpp>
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

/// Where something that is not sorted by Y goes in the order.
SpriteKey sprite_key(Entity entity, std::int32_t layer, std::int32_t order, float depth);

/// The sprites and tiles that a view sees, as quads from back to front. It needs no GPU.
///
/// For each frame: follow(), give each of wanted_images() its size, and then for each view,
/// build().
class SpriteList {
 public:
  /// The world must outlive the calls of build().
  void follow(const WorldView& world, const Assets& assets);
  [[nodiscard]] bool empty() const { return live_.empty() && maps_.empty(); }
  [[nodiscard]] const std::set<std::uint32_t>& wanted_images() const { return wanted_; }
  Atlases& atlases() { return atlases_; }

  /// The runs of `guests` are sorted in with the rest.
  void build(const SpriteView& view, SpritePile* guests = nullptr);
  [[nodiscard]] const SpriteOrder& order() const { return order_; }
  /// The world's, or null.
  [[nodiscard]] Scheduler* scheduler() const;

 private:
  /// A chunk of the ECS's sprites.
  struct Page {
    std::array<std::uint64_t, 2> stamps{};
    std::vector<const Atlas*> atlases;  ///< For each row.
    std::vector<const Atlas*> distinct;
    std::span<const Entity> entities;
    std::span<const Sprite> sprites;
    std::span<const WorldTransform> places;
    SpritePile output;
  };

  struct Map {
    Entity entity;
    std::vector<const Atlas*> atlases;
    SpritePile output;
  };

  class Builder;

  void follow_sprites();
  void follow_parallax();

  const WorldView* world_ = nullptr;
  Atlases atlases_;
  std::set<std::uint32_t> wanted_;
  std::map<std::uint64_t, Page> pages_;
  std::vector<Page*> live_;
  std::vector<Map> maps_;
  std::vector<Parallax> parallaxes_;        ///< With their origins in the world.
  std::vector<std::uint32_t> parallax_of_;  ///< By entity index: one more than its place there.
  SpriteOrder order_;
};

}  // namespace orrery::detail
