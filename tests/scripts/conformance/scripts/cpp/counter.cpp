#include <orrery.hpp>

struct Counter : orrery::sdk::Script {
  int count = 0;
  ORRERY_STATE(count)

  void fixed_update(double /*dt*/) {
    count += 1;  // the step
  }
};

ORRERY_SCRIPT(Counter)
