#pragma once

#include <orrery.h>

static inline void move(OrVec3* restrict position, const OrVec3* restrict velocity, size_t rows,
                        double dt) {
  for (size_t i = 0; i < rows; ++i) {
    position[i].x = (float)(position[i].x + velocity[i].x * dt);
    position[i].y = (float)(position[i].y + velocity[i].y * dt);
    position[i].z = (float)(position[i].z + velocity[i].z * dt);
  }
}
