#include <orrery.h>

typedef struct {
  int64_t seen;
  OrEntity last;
} Movers;

static void move_all(Movers* state, double dt, size_t rows) {
  OrVec3* position = or_write(OrVec3, "Transform.position");
  int32_t* steps = or_write(int32_t, "Mover.steps");
  const OrVec3* velocity = or_read(OrVec3, "Mover.velocity");
  for (size_t i = 0; i < rows; ++i) {
    position[i].x = (float)(position[i].x + velocity[i].x * dt);
    position[i].y = (float)(position[i].y + velocity[i].y * dt);
    position[i].z = (float)(position[i].z + velocity[i].z * dt);
    ++steps[i];
  }
  state->seen = (int64_t)rows;
  if (rows > 0) {
    state->last = or_row_entity(rows - 1);
  }
}

OR_SCRIPT(Movers, .state = {OR_FIELD(seen), OR_FIELD(last)}, .system = move_all,
          .query = {.write = {"Transform.position", "Mover.steps"},
                    .read = {"Mover.velocity"},
                    .without = {"Frozen"}})
