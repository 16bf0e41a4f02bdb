#pragma once

#include <orrery/base/core/function_ref.hpp>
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
  /// Some quads of one entity, with one Cutout::image, that are drawn together.
  struct Run {
    const GpuSprite* quads;
    std::uint32_t count;
    std::uint32_t image;
    Entity entity;
  };

  /// The world must outlive the calls of build().
  void follow(const WorldView& world, const Assets& assets);
  [[nodiscard]] bool empty() const { return live_.empty() && maps_.empty(); }
  [[nodiscard]] const std::set<std::uint32_t>& wanted_images() const { return wanted_; }
  Atlases& atlases() { return atlases_; }

  void build(const SpriteView& view);
  /// Calls `visit` with each Run, from the back.
  template <class Visitor>
  void each(const Visitor& visit) const {
    for (const std::uint64_t entry : order_) {
      visit(runs_[static_cast<std::uint32_t>(entry)]);
    }
  }

  /// Calls `work` with each index below `count`, on the world's scheduler if it has one.
  void in_parallel(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work) const;

 private:
  /// From the least significant: the entity, Y, order, depth and layer.
  using Key = std::array<std::uint32_t, 5>;

  struct Output {
    std::vector<GpuSprite> quads;
    std::vector<Run> runs;  ///< Their quads follow one another, and are not yet pointed to.
    std::vector<Key> keys;
    std::size_t first_run = 0;  ///< Among those of all outputs.
    Key varying{};              ///< The bits in which its keys differ from the list's first.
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

  class Builder;

  void follow_sprites();
  void follow_parallax();
  /// Gives the bits in which keys differ.
  Key gather(std::span<Output* const> outputs);
  void sort(const Key& varying);

  const WorldView* world_ = nullptr;
  Atlases atlases_;
  std::set<std::uint32_t> wanted_;
  std::map<std::uint64_t, Page> pages_;
  std::vector<Page*> live_;
  std::vector<Map> maps_;
  std::vector<Parallax> parallaxes_;        ///< With their origins in the world.
  std::vector<std::uint32_t> parallax_of_;  ///< By entity index: one more than its place there.

  std::vector<Run> runs_;
  std::array<std::vector<std::uint32_t>, 5> keys_;
  std::vector<std::uint64_t> order_;  ///< Each ends in a place among `runs_`.
  std::vector<std::uint64_t> spare_;
};

}  // namespace orrery::detail
