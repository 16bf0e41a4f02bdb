// From a .tree file to its nodes.

#include <orrery/sim/behavior/detail/tree.hpp>

namespace orrery::behavior {
namespace {

using logic::Formula;
using logic::Sort;

constexpr std::size_t most_nodes = 4096;
constexpr int deepest_tree = 64;

struct Grammar {
  std::string_view key;
  std::string_view option;
  Sort subject = Sort::nothing;  ///< A vector stands for a place.
};

/// In the order of NodeKind.
constexpr Grammar grammars[] = {
    {"sequence"},
    {"selector"},
    {"parallel", "succeed"},
    {"random"},
    {"invert"},
    {"succeed"},
    {"repeat", "times"},
    {"retry", "times"},
    {"timeout", "seconds"},
    {"cooldown", "seconds"},
    {"tree"},
    {"check", "", Sort::flag},
    {"wait", "", Sort::number},
    {"wait_until", "", Sort::flag},
    {"move_to", "within", Sort::vector},
    {"wander", "around", Sort::number},
    {"flee", "distance", Sort::vector},
    {"face", "", Sort::vector},
    {"do"},
    {"script", "argument"},
};

Result<NodeKind> kind_of(const Value& source) {
  if (!source.is_object()) {
    return fail("wrong_type", "a node must be an object, not {}", source.describe())
        .hint(R"(Write it like {"wait": 1} or {"sequence": [...]}.)");
  }
  std::vector<std::string_view> keys;
  for (const Grammar& grammar : grammars) {
    if (source.find(grammar.key) != nullptr) {
      return static_cast<NodeKind>(keys.size());
    }
    keys.push_back(grammar.key);
  }
  std::string_view given;
  for (const Member& member : source.members()) {
    const std::string_view key = member.key.view();
    const bool general = key == "name" || key == "if" || key == "when" || key == "while";
    given = given.empty() && !general ? key : given;
  }
  return fail("unknown_node", "there is no kind of node '{}'", given).hint(suggest(given, keys));
}

Result<> check_keys(const Value& source, NodeKind kind) {
  const Grammar& grammar = grammars[std::to_underlying(kind)];
  std::vector<std::string_view> known{grammar.key, "name", "if", "when", "while"};
  if (!grammar.option.empty()) {
    known.push_back(grammar.option);
  }
  if (kind == NodeKind::script) {
    known.emplace_back("interrupted");
  }
  for (const auto& [key, value] : source.members()) {
    if (!std::ranges::contains(known, key.view())) {
      const bool is_kind = std::ranges::contains(grammars, key.view(), &Grammar::key);
      return fail("unknown_field", "a '{}' node has no '{}'", grammar.key, key.view())
          .hint(is_kind ? "A node is of one kind. Put the two in a sequence."
                        : suggest(key.view(), known))
          .at_line(value.line());
    }
    const bool is_text = key.view() == "name" || key.view() == "interrupted" ||
                         key.view() == "script" || key.view() == "tree";
    if (is_text ? value.as_string().empty() : value.is_null()) {
      return fail("wrong_type", "'{}' cannot be {}", key.view(), value.describe())
          .hint(is_text ? "Give it a name, as text." : "Give it a value.")
          .at_line(value.line());
    }
  }
  if (grammar.option == "seconds" && source.find("seconds") == nullptr) {
    return fail("missing_field", "a '{}' node needs 'seconds'", grammar.key).hint("Add it.");
  }
  return {};
}

class TreeCompiler {
 public:
  TreeCompiler(const Registry& registry, const Assets& assets, BehaviorTree& tree)
      : registry_(registry), assets_(assets), tree_(tree), open_{tree.book.path} {}

  /// Formulas point to the variables, so a first pass finds all the nodes and files.
  Result<> run(const TreeFile& file) {
    ORRERY_TRY(tree_.book.variables.declare(file.blackboard.view()));
    ORRERY_TRY(add(file.root.value, 0));
    for (std::size_t number = 0; number < sources_.size(); ++number) {
      TreeNode& node = tree_.nodes[number];
      if (const Result<> filled = fill(node, sources_[number]); !filled) {
        return placed(filled.error(), node.line, node.file.view());
      }
    }
    tree_.hash = hash_combine(tree_.hash, file.root.value.hash()) | 1U;
    return {};
  }

 private:
  static Failure placed(const Error& error, int line, std::string_view file) {
    return file.empty() ? fail(error).at_line(line) : fail(error).at_line(line).in_file(file);
  }

  Result<> add(const Value& source, int depth) {
    const Result<> added = add_unplaced(source, depth);
    return added ? added : placed(added.error(), source.line(), open_.back());
  }

  Result<> add_unplaced(const Value& source, int depth) {
    ORRERY_TRY_ASSIGN(const NodeKind kind, kind_of(source));
    ORRERY_TRY(check_keys(source, kind));
    if (depth >= deepest_tree || tree_.nodes.size() >= most_nodes) {
      return fail("too_large", "a tree has at most {} nodes, {} deep", most_nodes, deepest_tree)
          .hint("Move some of it into a script's leaf.");
    }
    const std::size_t number = tree_.nodes.size();
    tree_.nodes.push_back(
        {.kind = kind, .file = open_.back(), .line = source.line(), .depth = depth});
    sources_.push_back(source);
    const Value& body = source[name_of(kind)];
    if (kind <= NodeKind::random) {
      if (body.items().empty()) {
        return fail("wrong_type", "'{}' must be a list of nodes, not {}", name_of(kind),
                    body.describe())
            .hint("Give it at least one.");
      }
      for (const Value& child : body.items()) {
        ORRERY_TRY(add(child, depth + 1));
      }
      tree_.nodes[number].children = static_cast<std::uint32_t>(body.items().size());
    } else if (kind <= NodeKind::tree) {
      ORRERY_TRY(kind == NodeKind::tree ? include(body.as_string(), depth) : add(body, depth + 1));
    }
    tree_.nodes[number].end = static_cast<std::uint32_t>(tree_.nodes.size());
    return {};
  }

  Result<> include(std::string_view path, int depth) {
    if (std::ranges::contains(open_, path)) {
      return fail("tree_cycle", "{} contains itself", path).hint("Use 'repeat' for a loop.");
    }
    ORRERY_TRY_ASSIGN(const auto file, load_data_file<TreeFile>(assets_, tree_file_kind(), path));
    if (const Result<> declared = tree_.book.variables.declare(file->blackboard.view());
        !declared) {
      return fail(declared.error()).in_file(path);
    }
    tree_.hash = hash_combine(tree_.hash, file->root.value.hash());
    open_.emplace_back(path);
    Result<> added = add(file->root.value, depth + 1);
    open_.pop_back();
    return added;
  }

  Result<> fill(TreeNode& node, const Value& source) const {
    const logic::Scope scope{registry_, assets_, tree_.book, std::string(node.file.view())};
    const Grammar& grammar = grammars[std::to_underlying(node.kind)];
    const Value& body = source[grammar.key];
    const Value& option = source[grammar.option];
    const auto compile = [&](Formula& into, const Value& text, Sort sort) {
      return (sort == Sort::vector && !text.is_null() ? Formula::compile_place(text, scope)
                                                      : Formula::compile(text, scope, sort))
          .transform([&](Formula made) { into = std::move(made); });
    };
    node.name = source["name"].as_shared_string();
    node.text = grammar.subject == Sort::nothing ? body.as_shared_string() : SharedString();
    node.interrupted = source["interrupted"].as_shared_string();
    ORRERY_TRY(compile(node.on_entry, source["if"], Sort::flag));
    ORRERY_TRY(compile(node.when, source["when"], Sort::flag));
    ORRERY_TRY(compile(node.as_long_as, source["while"], Sort::flag));
    if (grammar.subject != Sort::nothing) {
      ORRERY_TRY(compile(node.subject, body, grammar.subject));
    }
    if (node.kind == NodeKind::act) {
      const auto first = (body.items().empty() ? body : body.items()[0]).members();
      node.text = first.empty() ? SharedString() : first[0].key;
      ORRERY_TRY_ASSIGN(node.actions, logic::Actions::compile(body, scope));
      return {};
    }
    if (node.kind == NodeKind::parallel) {
      node.any = option.as_string() == "any";
      if (!option.is_null() && !node.any && option.as_string() != "all") {
        return fail("unknown_value", "'succeed' cannot be {}", option.describe())
            .hint(R"(It is "all" or "any".)");
      }
      return {};
    }
    // As in an action, an argument is a formula only if it starts with '='.
    if (node.kind == NodeKind::script) {
      node.argument = option;
      return option.as_string().starts_with('=') ? compile(node.option, option, Sort::any)
                                                 : Result<>();
    }
    return compile(node.option, option,
                   node.kind == NodeKind::wander ? Sort::vector : Sort::number);
  }

  const Registry& registry_;
  const Assets& assets_;
  BehaviorTree& tree_;
  std::vector<std::string> open_;  ///< The file that is being read, after those that include it.
  std::vector<Value> sources_;     ///< Of each node.
};

}  // namespace

std::string_view name_of(NodeKind kind) {
  return grammars[std::to_underlying(kind)].key;
}

void describe(Describer<TreeFile>& type) {
  type.name("TreeFile", "A .tree file, for the component Behavior.");
  type.field("blackboard", &TreeFile::blackboard, "What it keeps.");
  type.field("root", &TreeFile::root, R"(A node, such as {"sequence": [{"wait": 1}]}.)").required();
}

void describe(Describer<NodeStatus>& type) {
  type.name("NodeStatus", "What a node of a behaviour tree is doing, or how it last ended.");
  type.values({"idle", "running", "succeeded", "failed", "aborted"});
}

void describe(Describer<NodeState>& type) {
  type.name("NodeState", "What one node of a behaviour tree keeps.");
  type.field("status", &NodeState::status, "What it is doing.");
  type.field("count", &NodeState::count, "Its running child, its runs, or a script's verdict.");
  type.field("until", &NodeState::until, "When its time is up.").unit("s");
}

void describe(Describer<BehaviorProgress>& type) {
  type.name("BehaviorProgress", "How far a Behavior has got.");
  type.field("tree", &BehaviorProgress::tree, "A hash of the tree that this is about.");
  type.field("nodes", &BehaviorProgress::nodes, "As they are written.");
  type.field("mover", &BehaviorProgress::mover, "The leaf that gave the NavAgent its order.");
  type.field("order", &BehaviorProgress::order, "A hash of that order.");
  type.field("calling", &BehaviorProgress::calling, "The script's leaf that was last called.");
  type.field("restarts", &BehaviorProgress::restarts, "It starts again in the next tick.");
}

const FileKind& tree_file_kind() {
  static const FileKind kind{"tree", 1, &type_of<TreeFile>(), nullptr,
                             logic::check_program<BehaviorTree, TreeFile>};
  return kind;
}

Result<std::shared_ptr<const BehaviorTree>> BehaviorTree::compile(const Registry& registry,
                                                                  const Assets& assets,
                                                                  std::string_view path,
                                                                  const TreeFile& file) {
  auto made = std::make_shared<BehaviorTree>();
  made->book.path = path;
  made->book.variables = {type_of<Behavior>(), "blackboard"};
  ORRERY_TRY(TreeCompiler(registry, assets, *made).run(file));
  return made;
}

Result<std::shared_ptr<const BehaviorTree>> load_tree(const WorldView& world,
                                                      std::string_view path) {
  return logic::load_program<BehaviorTree, TreeFile>(world, tree_file_kind(), path);
}

}  // namespace orrery::behavior
