#include <orrery.h>

typedef struct {
  int count;
  const char* name;
} Hoarder;

static void fixed_update(Hoarder* state, double dt) {
  static int ticks;
  static OrEntity first;
  (void)dt;
  first = ticks == 0 ? or_self() : first;
  *state = (Hoarder){++ticks, or_name(first)};
}

OR_SCRIPT(Hoarder, .state = {OR_FIELD(count), OR_FIELD(name)}, .fixed_update = fixed_update)
