// The loop of movers.c over ordinary arrays, timed by itself.

#include "move.h"
#include <time.h>

typedef struct {
  int64_t nanoseconds;
} Bare;

OrVec3 positions[10000];
OrVec3 velocities[10000];

static int64_t now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

static void fixed_update(Bare* state, double dt) {
  const int64_t start = now();
  move(positions, velocities, 10000, dt);
  state->nanoseconds = now() - start;
}

OR_SCRIPT(Bare, .state = {OR_FIELD(nanoseconds)}, .fixed_update = fixed_update)
