#include <orrery/sim/behavior/detail/runner.hpp>
#include <orrery/sim/behavior/module.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

using namespace behavior;

Result<> check_behavior(World& world, Entity entity) {
  const SharedString path = world.get<Behavior>(entity)->tree.path;
  if (path.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto tree, load_tree(world, path.view()));
  return tree->book.variables.adopt(world, entity);
}

Result<> set_behavior(World& world, Entity entity, const void* old) {
  const auto* before = static_cast<const Behavior*>(old);
  const Behavior& now = *world.get<Behavior>(entity);
  if (before != nullptr && before->tree != now.tree && before->blackboard == now.blackboard) {
    world.edit<Behavior>(entity)->blackboard = Value::object();
  }
  ORRERY_TRY((logic::undoing<Behavior, check_behavior>(world, entity, old)));
  if (before == nullptr) {
    *world.edit<BehaviorProgress>(entity) = {};
  }
  return {};
}

Result<std::shared_ptr<const BehaviorTree>> tree_of(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const Behavior* own, logic::need<Behavior>(world, entity));
  if (own->tree.path.empty()) {
    return fail("missing_field", "Behavior.tree is empty").hint("Set it to a .tree file.");
  }
  return load_tree(world, own->tree.path.view());
}

struct InspectTree {
  Entity entity;
};

struct RestartTree {
  Entity entity;
};

struct SetBlackboard {
  Entity entity;
  SharedString name;
  Value value;
};

struct FinishLeaf {
  Entity entity;
  bool success = true;
};

constexpr std::string_view owner_doc = "It has a Behavior.";

void describe(Describer<InspectTree>& type) {
  type.name("behavior.inspect", "");
  type.field("entity", &InspectTree::entity, owner_doc).required();
}

void describe(Describer<RestartTree>& type) {
  type.name("behavior.restart", "");
  type.field("entity", &RestartTree::entity, owner_doc).required();
}

void describe(Describer<SetBlackboard>& type) {
  type.name("behavior.set", "");
  type.field("entity", &SetBlackboard::entity, owner_doc).required();
  type.field("name", &SetBlackboard::name, "A variable of its blackboard.").required();
  type.field("value", &SetBlackboard::value, "Of that variable's type. An entity may be its name.");
}

void describe(Describer<FinishLeaf>& type) {
  type.name("behavior.finish", "");
  type.field("entity", &FinishLeaf::entity, owner_doc).required();
  type.field("success", &FinishLeaf::success, "False fails the leaf.");
}

Result<Value> set_blackboard(World& world, const SetBlackboard& asked) {
  ORRERY_TRY_ASSIGN(const auto tree, tree_of(world, asked.entity));
  ORRERY_TRY(tree->book.variables.write(world, asked.entity, asked.name.view(), asked.value));
  return Value::object();
}

Result<Value> restart_tree(World& world, const RestartTree& asked) {
  ORRERY_TRY(logic::need<Behavior>(world, asked.entity));
  world.edit<BehaviorProgress>(asked.entity)->restarts = true;
  return Value::object();
}

Result<Value> finish_leaf(World& world, const FinishLeaf& asked) {
  ORRERY_TRY(logic::need<Behavior>(world, asked.entity));
  const BehaviorProgress& progress = *world.get<BehaviorProgress>(asked.entity);
  const std::uint32_t leaf = progress.calling;
  const bool runs =
      leaf < progress.nodes.size() && progress.nodes[leaf].status == NodeStatus::running;
  if (runs) {
    world.edit<BehaviorProgress>(asked.entity)->nodes.edit()[leaf].count =
        std::to_underlying(asked.success ? NodeStatus::succeeded : NodeStatus::failed);
  }
  return Value::object({{"finished", runs}});
}

Value node_row(const TreeNode& node, NodeStatus status) {
  Value row = Value::object(
      {{"kind", name_of(node.kind)}, {"depth", node.depth}, {"status", to_value(status)}});
  for (const auto& [key, text] : std::initializer_list<std::pair<const char*, std::string_view>>{
           {"name", node.name.view()},
           {"about", node.subject         ? node.subject.text()
                     : !node.text.empty() ? node.text.view()
                                          : node.option.text()},
           {"if", node.on_entry.text()},
           {"when", node.when.text()},
           {"while", node.as_long_as.text()},
           {"file", node.file.view()}}) {
    if (!text.empty()) {
      row.set(key, text);
    }
  }
  row.set("line", node.line);
  return row;
}

}  // namespace

void describe(Describer<Behavior>& type) {
  type.name("Behavior", "Runs a behaviour tree.");
  type.field("tree", &Behavior::tree, "A .tree file.").asset(AssetKind::text);
  type.field("blackboard", &Behavior::blackboard, "Values for the variables that it declares.");
  type.field("enabled", &Behavior::enabled, "False aborts what runs. It then starts afresh.");
}

Result<Value> inspect_behavior(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const auto tree, tree_of(world, entity));
  const BehaviorProgress& progress = *world.get<BehaviorProgress>(entity);
  const bool current = progress.tree == tree->hash && progress.nodes.size() == tree->nodes.size();
  Value rows = Value::array();
  Value branch = Value::array();
  for (std::size_t number = 0; number < tree->nodes.size(); ++number) {
    const TreeNode& node = tree->nodes[number];
    const NodeStatus status = current ? progress.nodes[number].status : NodeStatus::idle;
    rows.push(node_row(node, status));
    if (status == NodeStatus::running) {
      branch.push(node.name.empty() ? name_of(node.kind) : node.name.view());
    }
  }
  return Value::object({{"tree", tree->book.path},
                        {"running", branch},
                        {"blackboard", tree->book.variables.values(world, entity)},
                        {"nodes", rows}});
}

void register_behavior(Registry& registry) {
  registry.add_component<BehaviorProgress>().sent_to(Audience::nobody).is_derived();
  registry.add_component<Behavior>()
      .sent_to(Audience::nobody)
      .needs<BehaviorProgress>()
      .on_set(set_behavior);
  registry.add_file_kind(tree_file_kind());
  registry.shared<logic::Language>().book_kinds.push_back({".tree", logic::load_book<load_tree>});
  register_ticking(registry);
  registry.add_command<InspectTree>(
      {"behavior.inspect", Effect::reads,
       "Returns a tree's running branch, its blackboard, and the state of each node.",
       R"({"entity": "Sentry"})"},
      [](World& world, const InspectTree& asked) { return inspect_behavior(world, asked.entity); });
  registry.add_command({"behavior.set", Effect::edits, "Writes a variable of a tree's blackboard.",
                        R"({"entity": "Sentry", "name": "alarmed", "value": true})"},
                       set_blackboard);
  registry.add_command({"behavior.restart", Effect::inputs,
                        "Aborts what runs in a tree in the next tick, and starts it from its root.",
                        R"({"entity": "Sentry"})"},
                       restart_tree);
  registry.add_command({"behavior.finish", Effect::inputs,
                        "Ends the script's leaf that a tree last called, if that still runs.",
                        R"({"entity": "Sentry", "success": true})"},
                       finish_leaf);
}

}  // namespace orrery
