#pragma once

#include <orrery/view/render/detail/sensors/looks.hpp>
#include <orrery/view/render/detail/sprite_list.hpp>
#include <orrery/view/render/sensors.hpp>

// From a world to what sensor.wgsl reads, which has the meaning of each field below.

namespace orrery::detail::sensors {

inline constexpr std::size_t lamps_a_view = 4;

struct Lamp {
  Vec4 position_range;
  Vec4 color_outer;
  Vec4 direction_inner;
};

struct Setting {
  std::array<Vec4, 3> from_world;
  Vec4 lens;
  Vec4 depth;
  Vec4 tile;
  Vec4 edges;
  Vec4 sun_exposure;
  Vec4 sunlight_fog;
  Vec4 sky_ambient;
  Vec4 horizon_flat;
  Vec4 ground;
  Vec4 flat_color;
  std::array<Lamp, lamps_a_view> lamps;
};

struct Copy {
  static constexpr std::uint32_t one_sided = 1;
  static constexpr std::uint32_t mirrored = 2;
  static constexpr std::uint32_t unlit = 4;
  static constexpr std::uint32_t blended = 8;
  static constexpr std::uint32_t second_uv = 16;
  static constexpr std::uint32_t flag_bits = 8;

  std::array<Vec4, 3> to_world;
  Color color;
  Vec4 emissive_cutoff;
  Vec4 uv_axes;
  Vec2 uv_offset;
  std::uint32_t view_flags = 0;
  std::int32_t label = 0;
};

struct Piece {
  const Look* look = nullptr;
  /// Whether it reaches so little past its tile that it needs no scissor, and so can share a draw
  /// with other worlds'. The shader drops what does reach past.
  bool contained = false;
  Copy copy;

  [[nodiscard]] std::uint32_t view() const { return copy.view_flags >> Copy::flag_bits; }
};

/// Works through some of an order's views, on one thread.
class Gatherer {
 public:
  /// Lets go of the last order's.
  void clear();
  /// All of the setting but its tile and its edges.
  Setting add(const SensorOrder& order, const SensorView& view, std::uint32_t number);

  std::vector<Piece> solid;
  std::vector<Piece> blended;  ///< View by view, each from back to front.

 private:
  struct Known {
    const Assets* assets;
    SharedString mesh;
    SharedString material;
    const Looks* looks;
  };
  class Framer;

  const Looks& keep(std::shared_ptr<const Looks> looks);
  const Looks& looks_of(const Assets& assets, const MeshRenderer& renderer);
  void add_meshes(const Framer& framer);
  void add_terrains(const Framer& framer);
  void add_sprites(const Framer& framer);

  std::vector<Known> known_;
  std::vector<std::shared_ptr<const Looks>> kept_;
  SpriteList sprites_;
};

}  // namespace orrery::detail::sensors
