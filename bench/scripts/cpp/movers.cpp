#include "move.hpp"

using namespace orrery::sdk;

struct Movers : Script {
  static Query query() { return {.write = {"Transform.position"}, .read = {"Mover.velocity"}}; }

  static void system(double dt, const Columns& columns) {
    advance_all(columns.write<Vec3>("Transform.position"), columns.read<Vec3>("Mover.velocity"),
                dt);
  }
};

ORRERY_SCRIPT(Movers)
