#include <orrery.hpp>

using namespace orrery::sdk;

struct Movers : Script {
  size_t seen = 0;
  Entity last;
  ORRERY_STATE(seen, last)

  static Query query() {
    return {.write = {"Transform.position", "Mover.steps"},
            .read = {"Mover.velocity"},
            .without = {"Frozen"}};
  }

  void system(double dt, const Columns& columns) {
    const auto position = columns.write<Vec3>("Transform.position");
    const auto steps = columns.write<int32_t>("Mover.steps");
    const auto velocity = columns.read<Vec3>("Mover.velocity");
    for (size_t i = 0; i < columns.count; ++i) {
      const Vec3 at = position[i];
      position[i] = {at.x + velocity[i].x * dt, at.y + velocity[i].y * dt,
                     at.z + velocity[i].z * dt};
      ++steps[i];
    }
    seen = columns.count;
    last = seen > 0 ? columns.entity(seen - 1) : last;
  }
};

ORRERY_SCRIPT(Movers)
