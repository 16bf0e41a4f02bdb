#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// Follows an entity from behind, or from where the player has turned it.
struct ChaseCamera {
  Entity target;
  float height = 1.5F;
  float distance = 6;
  float yaw = 0;
  float pitch = 0.35F;
  float lag = 0.1F;
  float swing = 0;
  bool walls = true;
  SharedString look;
  std::uint32_t player = 1;
  std::optional<Vec3> focus;
};

/// Looks down at an entity, or at a point that the player moves.
struct TopDownCamera {
  Entity target;
  Vec3 focus;
  float distance = 20;
  float yaw = 0;
  float pitch = 1;
  float lag = 0.15F;
  SharedString pan;
  SharedString pointer;
  float pan_speed = 25;
  SharedString zoom;
  Vec2 zoom_range{8, 40};
  Vec2 limits;
  std::uint32_t player = 1;
};

void describe(Describer<ChaseCamera>& type);
void describe(Describer<TopDownCamera>& type);

}  // namespace orrery
