// One tick of all the trees: a parallel look for those with something to do; those, by rising
// handle; and then their scripts' leaves, in batches.

#include <orrery/sim/behavior/detail/runner.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>

#include <mutex>

namespace orrery::behavior {
namespace {

using Trees = logic::Programs<BehaviorTree, load_tree>;
using Owners = Query<const Behavior, const BehaviorProgress>;

constexpr std::size_t prefetched = 64;

bool is_running(const BehaviorProgress& progress, std::uint32_t node) {
  return node < progress.nodes.size() && progress.nodes[node].status == NodeStatus::running;
}

/// What a tree keeps is all over memory. Asked for by many at once, it arrives together.
void prefetch_tree(const Behavior& behavior, const BehaviorProgress& progress) {
  constexpr std::size_t states_a_line = 64 / sizeof(NodeState);
  for (std::size_t node = 0; node < std::min(progress.nodes.size(), 4 * states_a_line);
       node += states_a_line) {
    __builtin_prefetch(&progress.nodes[node]);
  }
  if (const auto variables = behavior.blackboard.members(); !variables.empty()) {
    __builtin_prefetch(&variables.front());
    __builtin_prefetch(&variables.back().value);
  }
  __builtin_prefetch(behavior.tree.path.view().data());
}

std::vector<Entity> find_stirring(const WorldView& world, const Owners& owners) {
  const double now = deadline_time(world);
  std::vector<Entity> stirring;
  std::mutex mutex;
  owners.parallel_each_chunk(256, [&](const Chunk& chunk) {
    const auto entities = chunk.entities();
    const auto behaviors = chunk.read<Behavior>();
    const auto progresses = chunk.read<BehaviorProgress>();
    Trees trees(world);
    std::vector<Entity> found;
    for (std::size_t row = 0; row < entities.size(); ++row) {
      for (std::size_t next = row;
           row % prefetched == 0 && next < std::min(row + prefetched, entities.size()); ++next) {
        prefetch_tree(behaviors[next], progresses[next]);
      }
      const Behavior& behavior = behaviors[row];
      bool stirs = is_running(progresses[row], 0);
      if (behavior.enabled && !behavior.tree.path.empty()) {
        const Result<const BehaviorTree*> tree = trees.find(behavior.tree.path);
        stirs = !tree || needs_attention(world, entities[row], **tree, progresses[row], now);
      }
      if (stirs) {
        found.push_back(entities[row]);
      }
    }
    const std::scoped_lock lock(mutex);
    stirring.append_range(found);
  });
  std::ranges::sort(stirring);
  return stirring;
}

/// Whether a call is still wanted, and can be made.
Result<bool> is_due(const World& world, const LeafCall& leaf) {
  const Entity entity = leaf.call.entity;
  const auto* progress = world.get<BehaviorProgress>(entity);
  if (progress == nullptr || !world.has<Behavior>(entity) ||
      (!leaf.interrupted &&
       (progress->tree != leaf.tree->hash || !is_running(*progress, leaf.node)))) {
    return false;
  }
  const TreeNode& node = leaf.tree->nodes[leaf.node];
  const Result<bool> ready = is_ready_for(world, entity, leaf.call.method.view());
  return ready ? ready : fail(ready.error()).at_line(node.line).in_file(node.file.view());
}

/// A verdict names no leaf, so a batch has one call for each entity, and those that tell of an
/// interruption come first.
Result<> call_leaves(World& world, std::vector<LeafCall>& waiting) {
  std::ranges::stable_sort(waiting, {}, [](const LeafCall& leaf) {
    return std::pair(leaf.call.entity, !leaf.interrupted);
  });
  std::vector<LeafCall> called;
  std::vector<ScriptCall> batch;
  for (LeafCall& leaf : std::exchange(waiting, {})) {
    const Entity entity = leaf.call.entity;
    if (!batch.empty() && batch.back().entity == entity) {
      waiting.push_back(std::move(leaf));
      continue;
    }
    ORRERY_TRY_ASSIGN(const bool due, is_due(world, leaf));
    const std::uint32_t calling = leaf.interrupted ? no_node : leaf.node;
    if (due && world.get<BehaviorProgress>(entity)->calling != calling) {
      world.edit<BehaviorProgress>(entity)->calling = calling;
    }
    if (due) {
      batch.push_back(leaf.call);
      called.push_back(std::move(leaf));
    }
  }
  ORRERY_TRY(batch.empty() ? Result<>() : call_scripts(world, batch));
  for (const LeafCall& leaf : called) {
    const auto* progress = world.get<BehaviorProgress>(leaf.call.entity);
    if (!leaf.interrupted && progress != nullptr && is_running(*progress, leaf.node) &&
        progress->nodes[leaf.node].count != 0) {
      ORRERY_TRY(run_tree(world, leaf.call.entity, leaf.tree, Pass::resume, waiting));
    }
  }
  return {};
}

Result<> tick_trees(World& world, Owners& owners) {
  if (owners.count() == 0 || game_step(world) == 0) {
    return {};
  }
  Trees trees(world);
  std::vector<LeafCall> calls;
  for (const Entity entity : find_stirring(world, owners)) {
    if (const auto* behavior = world.get<Behavior>(entity)) {
      const SharedString& path = behavior->tree.path;
      ORRERY_TRY_ASSIGN(const BehaviorTree* tree,
                        path.empty() ? Result<const BehaviorTree*>() : trees.find(path));
      ORRERY_TRY(run_tree(world, entity, tree, behavior->enabled ? Pass::tick : Pass::stop, calls));
    }
  }
  while (!calls.empty()) {
    ORRERY_TRY(call_leaves(world, calls));
  }
  return {};
}

}  // namespace

void register_ticking(Registry& registry) {
  registry.add_system("behavior.tick", Stage::gameplay, tick_trees)
      .after("logic.delayed")
      .before("nav.move")
      .only_for<Behavior>();
}

}  // namespace orrery::behavior
