#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;

struct Attributes {
  Value base = Value::object();
};

/// What they come to, with modifiers.
struct AttributeValues {
  Value values = Value::object();
  bool current = false;
};

void describe(Describer<Attributes>& type);
void describe(Describer<AttributeValues>& type);

/// It is 0 for a name that the game does not have.
float attribute_of(const WorldView& world, Entity entity, std::string_view name);

}  // namespace orrery
