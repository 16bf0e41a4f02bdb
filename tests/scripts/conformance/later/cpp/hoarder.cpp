#include <orrery.hpp>

struct Hoarder : orrery::sdk::Script {
  int count = 0;
  std::string name;
  ORRERY_STATE(count, name)

  void fixed_update(double /*dt*/) {
    static int ticks = 0;
    static const orrery::sdk::Entity first = entity;
    count = ++ticks;
    name = first.name();
  }
};

ORRERY_SCRIPT(Hoarder)
