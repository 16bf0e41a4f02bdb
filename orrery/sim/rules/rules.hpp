#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class Registry;
class WorldView;

/// When an event, if a condition, do these actions. docs/rules.md is its manual.
struct Rules {
  AssetRef source;
  Value variables = Value::object();
};

void describe(Describer<Rules>& type);

/// The reply of rules.inspect.
Result<Value> inspect_rules(const WorldView& world, Entity entity);

/// It needs register_logic and register_scripts.
void register_rules(Registry& registry);

}  // namespace orrery
