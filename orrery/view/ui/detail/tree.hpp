#pragma once

#include <orrery/view/ui/detail/node.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <unordered_map>

namespace orrery::ui {

/// A node for each widget of a world, kept from one snapshot to the next.
class Tree {
 public:
  /// False if no widget has changed, which it finds from the stamps of their pages. With
  /// `restyle`, every look and text is worked out again.
  bool follow(const Snapshot& world, bool restyle);

  /// Null if that widget is gone.
  [[nodiscard]] Node* find(Entity entity) const;
  /// From the back to the front.
  [[nodiscard]] std::span<Node* const> roots() const { return roots_; }
  /// Each before its children.
  [[nodiscard]] std::span<Node* const> nodes() const { return order_; }

 private:
  Node& visit(const Snapshot& world, Entity entity, Node* parent, bool restyle);

  std::unordered_map<std::uint64_t, std::unique_ptr<Node>> nodes_;
  std::vector<Node*> roots_;
  std::vector<Node*> order_;
  std::uint64_t stamps_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace orrery::ui
