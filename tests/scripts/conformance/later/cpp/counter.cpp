#include <orrery.hpp>

struct Counter : orrery::sdk::Script {
  static constexpr int version = 2;
  int total = 0;
  int origin = 0;
  ORRERY_STATE(total, origin)

  void migrate(int from, orrery::sdk::Value old) {
    total = old["count"].as<int>() * 100;
    origin = from;
  }

  void fixed_update(double /*dt*/) { ++total; }
};

ORRERY_SCRIPT(Counter)
