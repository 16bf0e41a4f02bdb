#pragma once

#include <orrery/sim/behavior/detail/tree.hpp>
#include <orrery/sim/script/script.hpp>

namespace orrery::behavior {

/// A call that a script's leaf wants made.
struct LeafCall {
  ScriptCall call;
  const BehaviorTree* tree = nullptr;
  std::uint32_t node = 0;
  bool interrupted = false;
};

/// The game time against which deadlines are judged: the middle of this tick.
double deadline_time(const WorldView& world);

/// Whether a tick could change anything in a tree that is running. It only reads, on any thread.
bool needs_attention(const WorldView& world, Entity entity, const BehaviorTree& tree,
                     const BehaviorProgress& progress, double now);

enum class Pass : std::uint8_t {
  tick,
  resume,  ///< Again in the same tick, to go on from a script's verdict.
  stop,
};

/// Runs one entity's tree. With no tree, it only lets go of what the last one had.
Result<> run_tree(World& world, Entity entity, const BehaviorTree* tree, Pass pass,
                  std::vector<LeafCall>& calls);

/// The system "behavior.tick".
void register_ticking(Registry& registry);

}  // namespace orrery::behavior
