#include <orrery.h>

typedef struct {
  int count;
} Counter;

static void fixed_update(Counter* state, double dt) {
  (void)dt;
  state->count += 1;  // the step
}

OR_SCRIPT(Counter, .state = {OR_FIELD(count)}, .fixed_update = fixed_update)
