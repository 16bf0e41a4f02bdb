#pragma once

#include <orrery/world/reflect/describe.hpp>

// Where a world is seen from, and where each picture goes. cameras.cpp documents each field.

namespace orrery {

enum class Projection : std::uint8_t { perspective, orthographic };

struct Camera {
  float fov = 1;
  float near = 0.1F;
  float far = 2000;
  Projection projection = Projection::perspective;
  float height = 10;

  [[nodiscard]] bool orthographic() const { return projection == Projection::orthographic; }
  void make_orthographic(float metres_high) {
    projection = Projection::orthographic;
    height = metres_high;
  }
};

struct ActiveCamera {};

struct Viewport {
  Vec2 from;
  Vec2 to{1, 1};
  std::int32_t order = 0;
};

struct RenderTexture {
  SharedString name{"screen"};
  std::uint32_t width = 512;
  std::uint32_t height = 512;
};

void describe(Describer<Projection>& type);
void describe(Describer<Camera>& type);
void describe(Describer<ActiveCamera>& type);
void describe(Describer<Viewport>& type);
void describe(Describer<RenderTexture>& type);

}  // namespace orrery
