#include <orrery/base/core/hash.hpp>
#include <orrery/view/ui/detail/tree.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::ui {
namespace {

std::uint64_t stamps_of(const Snapshot& world) {
  std::uint64_t stamps = 0;
  Query<With<UiWidget>>(world).each_chunk([&](const Chunk& chunk) {
    stamps = hash_combine(hash_combine(stamps, chunk.key()), chunk.entities_stamp());
    for (const Type* type : widget_types()) {
      stamps = type->size > 0 ? hash_combine(stamps, chunk.stamp(*type)) : stamps;
    }
  });
  return stamps;
}

template <class T>
std::optional<T> copy_if_there(const Snapshot& world, Entity entity) {
  const T* found = world.get<T>(entity);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

template <class... Contents>
void read_content(const Snapshot& world, Entity entity,
                  std::variant<std::monostate, Contents...>& content) {
  ((world.has<Contents>(entity) ? void(content = *world.get<Contents>(entity)) : void()), ...);
}

Facts facts_of(const Snapshot& world, Entity entity) {
  Facts facts{.box = *world.get<UiWidget>(entity),
              .role = role_of(world, entity),
              .canvas = copy_if_there<UiCanvas>(world, entity),
              .flex = copy_if_there<UiFlex>(world, entity),
              .panel = copy_if_there<UiPanel>(world, entity),
              .menu = copy_if_there<UiMenu>(world, entity).value_or(UiMenu()),
              .theme = copy_if_there<UiTheme>(world, entity).value_or(UiTheme()),
              .scrolls = world.has<UiScroll>(entity),
              .modal = world.has<UiModal>(entity)};
  read_content(world, entity, facts.content);
  return facts;
}

}  // namespace

bool Tree::follow(const Snapshot& world, bool restyle) {
  const std::uint64_t stamps = stamps_of(world);
  if (std::exchange(stamps_, stamps) == stamps && !restyle) {
    return false;
  }
  ++round_;
  roots_.clear();
  order_.clear();
  for (const Entity root : root_widgets(world)) {
    roots_.push_back(&visit(world, root, nullptr, restyle));
  }
  if (order_.size() != nodes_.size()) {
    std::erase_if(nodes_, [&](const auto& kept) { return kept.second->seen_in != round_; });
  }
  return true;
}

Node& Tree::visit(const Snapshot& world, Entity entity, Node* parent, bool restyle) {
  std::unique_ptr<Node>& kept = nodes_[entity.bits()];
  if (kept == nullptr) {
    kept = std::make_unique<Node>(entity);
    restyle = true;
  }
  Node& node = *kept;
  order_.push_back(&node);
  node.seen_in = round_;
  Facts facts = facts_of(world, entity);
  restyle |= std::exchange(node.parent, parent) != parent || facts.theme != node.facts.theme;
  if (restyle || facts != node.facts) {
    node.facts = std::move(facts);
    node.look = look_of(node);
    node.forget_layout();
  }
  node.shown = node.facts.box.visible && (parent == nullptr || parent->shown);
  node.enabled = node.facts.box.enabled && (parent == nullptr || parent->enabled);

  std::vector<Node*> children;
  for (const Entity child : children_of(world, entity)) {
    if (world.has<UiWidget>(child)) {
      children.push_back(&visit(world, child, &node, restyle));
    }
  }
  if (children != node.children) {
    node.children = std::move(children);
    node.forget_layout();
  }
  return node;
}

Node* Tree::find(Entity entity) const {
  const auto found = nodes_.find(entity.bits());
  return found != nodes_.end() ? found->second.get() : nullptr;
}

}  // namespace orrery::ui
