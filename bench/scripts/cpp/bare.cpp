// The loop of movers.cpp over ordinary arrays, timed by itself.

#include "move.hpp"

#include <chrono>

using namespace orrery::sdk;

struct Bare : Script {
  int64_t nanoseconds = 0;
  ORRERY_STATE(nanoseconds)

  void fixed_update(double dt) {
    static std::vector<Vec3> positions(10'000);
    static const std::vector<Vec3> velocities(10'000, {1, 2, 3});
    const auto start = std::chrono::steady_clock::now();
    advance_all(positions, velocities, dt);
    nanoseconds = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  }
};

ORRERY_SCRIPT(Bare)
