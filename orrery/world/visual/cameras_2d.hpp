#pragma once

#include <orrery/world/visual/cameras.hpp>

// For a camera that looks along -Z at the XY plane. cameras_2d.cpp documents each field.

namespace orrery {

class Registry;

struct CameraFollow {
  Entity target;
  Vec2 offset;
  Vec2 dead_zone;
  float smoothing = 0.15F;
  bool snap = true;
};

struct CameraLimits {
  Vec2 low{-1e6F, -1e6F};
  Vec2 high{1e6F, 1e6F};
};

struct PixelPerfect {
  float pixels_per_meter = 16;
  bool whole_pixels = false;
};

void describe(Describer<CameraFollow>& type);
void describe(Describer<CameraLimits>& type);
void describe(Describer<PixelPerfect>& type);

/// register_visual calls it.
void register_cameras_2d(Registry& registry);

}  // namespace orrery
