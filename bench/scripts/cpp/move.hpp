#pragma once

#include <orrery.hpp>

inline void advance_all(std::span<orrery::sdk::Vec3> position,
                        std::span<const orrery::sdk::Vec3> velocity, double dt) {
  for (size_t i = 0; i < position.size(); ++i) {
    const orrery::sdk::Vec3 at = position[i];
    position[i] = {at.x + velocity[i].x * dt, at.y + velocity[i].y * dt, at.z + velocity[i].z * dt};
  }
}
