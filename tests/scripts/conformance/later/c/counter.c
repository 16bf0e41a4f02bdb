#include <orrery.h>

typedef struct {
  int64_t total;
  uint32_t origin;
} Counter;

static void migrate(Counter* state, uint32_t version, OrValue old) {
  *state = (Counter){or_to_int(or_member(old, "count")) * 100, version};
}

static void fixed_update(Counter* state, double dt) {
  (void)dt;
  ++state->total;
}

OR_SCRIPT(Counter, .version = 2, .state = {OR_FIELD(total), OR_FIELD(origin)}, .migrate = migrate,
          .fixed_update = fixed_update)
