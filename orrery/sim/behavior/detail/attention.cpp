// Most trees wait for something in most ticks. This finds those that do not, and must say yes
// wherever runner.cpp would do anything.

#include <orrery/sim/behavior/detail/runner.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/world/ecs/game_time.hpp>

namespace orrery::behavior {
namespace {

struct Glance {
  std::span<const TreeNode> nodes;
  std::span<const NodeState> states;
  const BehaviorProgress& progress;
  double now;
  logic::Context context;

  bool is_interrupted(std::uint32_t selector) {
    for (std::uint32_t child = selector + 1; child < states[selector].count;
         child = nodes[child].end) {
      const TreeNode& node = nodes[child];
      const bool cools = node.kind == NodeKind::cooldown && now < states[child].until;
      if (node.interrupts() && !cools && node.when.holds(context) &&
          node.as_long_as.holds(context) && node.on_entry.holds(context)) {
        return true;
      }
    }
    return false;
  }

  bool stirs(std::uint32_t number) {
    if (number >= nodes.size() || states[number].status != NodeStatus::running) {
      return true;
    }
    const TreeNode& node = nodes[number];
    const NodeState& state = states[number];
    if (node.as_long_as && !node.as_long_as.holds(context)) {
      return true;
    }
    switch (node.kind) {
      case NodeKind::selector:
        return is_interrupted(number) || stirs(state.count);
      case NodeKind::sequence:
      case NodeKind::random:
        return stirs(state.count);
      case NodeKind::parallel:
        for (std::uint32_t child = number + 1; child < node.end; child = nodes[child].end) {
          if (states[child].status == NodeStatus::running && stirs(child)) {
            return true;
          }
        }
        return false;
      case NodeKind::timeout:
        return now >= state.until || stirs(number + 1);
      case NodeKind::wait:
        return now >= state.until;
      case NodeKind::wait_until:
        return node.subject.holds(context);
      case NodeKind::move_to:
      case NodeKind::wander:
      case NodeKind::flee:
        return progress.mover != number ||
               !is_under_way(context.world, context.self, progress.order);
      default:
        return node.kind > NodeKind::tree || stirs(number + 1);
    }
  }
};

}  // namespace

double deadline_time(const WorldView& world) {
  return game_seconds(world) + game_step(world) / 2;
}

bool needs_attention(const WorldView& world, Entity entity, const BehaviorTree& tree,
                     const BehaviorProgress& progress, double now) {
  if (progress.tree != tree.hash || progress.nodes.size() != tree.nodes.size() ||
      progress.restarts) {
    return true;
  }
  Glance glance{tree.nodes, progress.nodes.view(), progress, now, {world, entity}};
  return glance.stirs(0) || glance.context.lacked_world;
}

}  // namespace orrery::behavior
