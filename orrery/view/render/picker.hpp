#pragma once

#include <orrery/view/render/sight.hpp>

#include <map>

namespace orrery {

/// For picking again and again in a world that changes little. It keeps each mesh's box by the page
/// that it is in, so a pick tries the triangles only of those that its ray comes near.
class Picker {
 public:
  /// As `pick`.
  std::optional<Hit> pick(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                          Vec2 pixel);
  /// The meshes, sprites and tile maps whose boxes lie wholly in a rectangle of the picture, hidden
  /// behind others or not.
  std::vector<Entity> enclosed(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                               Vec2 low, Vec2 high);
  /// Around every mesh, terrain, sprite and tile.
  Bounds bounds(const WorldView& world);

 private:
  struct Page {
    std::array<std::uint64_t, 3> stamps{};
    Bounds bounds;
    std::vector<Entity> entities;
    std::vector<Bounds> boxes;
  };

  void follow(const WorldView& world);

  const void* assets_ = nullptr;
  std::map<std::uint64_t, Page> pages_;
};

/// Which pixels the meshes and sprites of `entities` would cover if nothing else were there: 255 or
/// 0 for each, in rows from the top. Past a few hundred thousand triangles, a mesh counts as its
/// box.
std::vector<std::uint8_t> silhouette(const WorldView& world, std::span<const Entity> entities,
                                     const Viewpoint& viewpoint, rhi::Size size);

}  // namespace orrery
