#pragma once

#include <tests/view/render/studio.hpp>

namespace orrery::test {

/// A studio for measuring light: with no tone mapping, no antialiasing, and a black sky.
struct Darkroom : RealStudio {
  Darkroom();

  void look(Vec3 from, Vec3 at, float fov = 1);
  Entity add_box(Vec3 center, Vec3 sides, MeshRenderer look = {.roughness = 1});
  Entity add_sun(Vec3 direction, Sun sun);
  /// A built-in mesh with another material.
  AssetRef with_material(std::string_view builtin, const Material& material);

  [[nodiscard]] Vec2 pixel_of(Vec3 point) const;
  /// The linear red, green and blue of the pixel that shows a point.
  [[nodiscard]] Vec3 light_at(const Image& image, Vec3 point) const;
  Image draw_without(RenderEffect effect);
  /// Like a window's, so it may owe something to those before.
  Image frame();
  [[nodiscard]] bool has_pass(std::string_view name) const;

  Entity sky = world.spawn(Environment{.ambient = 0});
};

/// Of the pixels that `chosen` takes: how many there are, and their middle.
struct Spot {
  int pixels = 0;
  Vec2 middle;
};

Spot find_spot(const Image& image, bool (*chosen)(Pixel));
/// Of all channels of all pixels.
double mean_difference(const Image& a, const Image& b);

inline bool is_red(Pixel pixel) {
  return pixel.r > pixel.g + 60;
}

}  // namespace orrery::test
