#pragma once

#include <orrery/sim/behavior/behavior.hpp>
#include <orrery/sim/logic/actions.hpp>

namespace orrery::behavior {

struct TreeFile {
  SharedArray<logic::Variable> blackboard;
  Verbatim root;
};

void describe(Describer<TreeFile>& type);

const FileKind& tree_file_kind();

// clang-format off
enum class NodeKind : std::uint8_t {
  sequence, selector, parallel, random,
  invert, succeed, repeat, retry, timeout, cooldown, tree,
  check, wait, wait_until, move_to, wander, flee, face, act, script,
};
// clang-format on

std::string_view name_of(NodeKind kind);

inline constexpr std::uint32_t no_node = UINT32_MAX;

/// Nodes are numbered as they are written, so a node's first child is the next, and each later one
/// is at the `end` of the one before.
struct TreeNode {
  NodeKind kind = NodeKind::sequence;
  bool any = false;  ///< A parallel that one success is enough for.
  std::uint32_t end = 0;
  std::uint32_t children = 0;
  logic::Formula on_entry;  ///< 'if'
  logic::Formula when;
  logic::Formula as_long_as;  ///< 'while'
  logic::Formula subject;     ///< A leaf's own.
  logic::Formula option;      ///< Its times, seconds, within, distance, around or argument.
  logic::Actions actions;
  Value argument;
  SharedString text;  ///< A method, a file, or the first action.
  SharedString interrupted;
  SharedString name;
  SharedString file;
  int line = 0;
  int depth = 0;

  [[nodiscard]] bool interrupts() const { return when || as_long_as; }
};

struct BehaviorTree {
  logic::Book book;
  std::vector<TreeNode> nodes;
  std::uint64_t hash = 0;  ///< Of all its nodes' text.

  static Result<std::shared_ptr<const BehaviorTree>> compile(const Registry& registry,
                                                             const Assets& assets,
                                                             std::string_view path,
                                                             const TreeFile& file);
};

Result<std::shared_ptr<const BehaviorTree>> load_tree(const WorldView& world,
                                                      std::string_view path);

enum class NodeStatus : std::uint8_t { idle, running, succeeded, failed, aborted };

struct NodeState {
  NodeStatus status = NodeStatus::idle;
  /// The child that runs; how often one has run; or a script's verdict, as a NodeStatus.
  std::uint32_t count = 0;
  double until = 0;  ///< In game time. For `random`, how many children are left to try.

  bool operator==(const NodeState&) const = default;
};

struct BehaviorProgress {
  std::uint64_t tree = 0;
  SharedArray<NodeState> nodes;
  std::uint32_t mover = no_node;
  std::uint32_t order = 0;
  std::uint32_t calling = no_node;
  bool restarts = false;

  bool operator==(const BehaviorProgress&) const = default;
};

void describe(Describer<NodeStatus>& type);
void describe(Describer<NodeState>& type);
void describe(Describer<BehaviorProgress>& type);

}  // namespace orrery::behavior
