#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// Is taken by the first living entity that comes near, and has an Inventory or a Purse.
struct Pickup {
  SharedString item;
  std::uint32_t count = 1;
  Value currencies = Value::object();
  SharedString effect;
  float radius = 1;
  SharedString team;
  Entity dropped_by;
  bool taken = false;
};

struct PickedUp {
  Entity entity;
  Entity pickup;
  SharedString item;
};

void describe(Describer<Pickup>& type);
void describe(Describer<PickedUp>& type);

}  // namespace orrery
