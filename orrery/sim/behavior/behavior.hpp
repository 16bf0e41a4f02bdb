#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;

/// Runs a behaviour tree. docs/behavior-trees.md is its manual.
struct Behavior {
  AssetRef tree;
  Value blackboard = Value::object();
  bool enabled = true;
};

void describe(Describer<Behavior>& type);

/// The reply of behavior.inspect.
Result<Value> inspect_behavior(const WorldView& world, Entity entity);

}  // namespace orrery
