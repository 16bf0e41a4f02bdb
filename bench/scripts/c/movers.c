#include "move.h"

static void move_all(OrNoState* state, double dt, size_t rows) {
  (void)state;
  move(or_write(OrVec3, "Transform.position"), or_read(OrVec3, "Mover.velocity"), rows, dt);
}

OR_SCRIPT(OrNoState, .query = {.write = {"Transform.position"}, .read = {"Mover.velocity"}},
          .system = move_all)
