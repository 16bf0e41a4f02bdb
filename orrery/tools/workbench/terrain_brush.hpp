#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/workbench/view_camera.hpp>

namespace orrery::editor {

enum class TerrainTool : std::uint8_t {
  none,
  raise,
  lower,
  smooth,
  flatten,
  paint,
  unpaint,
  plant,  ///< These two are for the Foliage that is selected.
  clear,
};

/// What the Terrain panel has chosen, and the viewport brushes with.
struct TerrainBrush {
  TerrainTool tool = TerrainTool::none;
  float radius = 10;
  float strength = 0.5F;  ///< From 0 to 1.
  float hardness = 0.2F;
  std::uint32_t layer = 0;

  bool operator==(const TerrainBrush&) const = default;

  /// For undo.
  [[nodiscard]] std::string_view label() const;
  /// How far apart the dabs of a stroke are, so that it is the same at any speed.
  [[nodiscard]] float spacing() const { return radius / 4; }
  /// The command for one dab. `level` is the height at which the stroke began.
  [[nodiscard]] Value request_for(const WorldView& world, Entity selected, Vec2 at,
                                  float level) const;
};

/// The terrain that the tool would work on while that entity is selected, or null.
Entity terrain_to_brush(const WorldView& world, Entity selected, TerrainTool tool);
/// How many layers its Terrain can be painted with.
std::size_t paintable_layers(const WorldView& world, Entity terrain);
/// Where a ray meets any terrain.
std::optional<Vec3> ground_under(const WorldView& world, const Ray& ray);
/// The ground at that X and Z.
std::optional<Vec3> ground_under(const WorldView& world, Vec2 place);
/// Points around a circle, which lie on the ground wherever there is any.
std::vector<Vec3> ring_on_ground(const WorldView& world, Vec3 center, float radius);

}  // namespace orrery::editor
