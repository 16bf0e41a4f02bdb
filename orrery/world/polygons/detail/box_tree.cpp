#include <orrery/world/polygons/detail/box_tree.hpp>

namespace orrery::polygons {

void NodeBox::include(const NodeBox& other) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], other.low[axis]);
    high[axis] = std::max(high[axis], other.high[axis]);
  }
}

void NodeBox::include(const Point& point) {
  const Node node = point.rounded();
  const std::int32_t doubt = point.is_node ? 0 : 1;
  include({{node[0] - doubt, node[1] - doubt, node[2] - doubt},
           {node[0] + doubt, node[1] + doubt, node[2] + doubt}});
}

BoxTree::BoxTree(std::span<const NodeBox> boxes) {
  std::vector<Entry> leaves(boxes.size());
  for (Index item = 0; item < boxes.size(); ++item) {
    leaves[item] = {boxes[item], item};
  }
  entries_.reserve(2 * leaves.size());
  if (!leaves.empty()) {
    build(leaves);
  }
}

void BoxTree::build(std::span<Entry> leaves) {
  const Index own = size_of(entries_);
  entries_.push_back(leaves.front());
  if (leaves.size() > 1) {
    const auto middle = [](const Entry& leaf, std::size_t axis) {
      return leaf.box.low[axis] + leaf.box.high[axis];
    };
    NodeBox middles;
    for (const Entry& leaf : leaves) {
      const Node node{middle(leaf, 0), middle(leaf, 1), middle(leaf, 2)};
      middles.include({node, node});
      entries_[own].box.include(leaf.box);
    }
    entries_[own].item = no_index;
    const std::size_t axis = longest_axis(widen(middles.high) - widen(middles.low));
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + half, {},
                             [&](const Entry& leaf) { return middle(leaf, axis); });
    build(leaves.first(half));
    build(leaves.subspan(half));
  }
  entries_[own].end = size_of(entries_);
}

void BoxTree::find(const NodeBox& box, std::vector<Index>& found) const {
  found.clear();
  for (Index at = 0; at < entries_.size();) {
    const Entry& entry = entries_[at];
    const bool touches = entry.box.touches(box);
    if (touches && entry.item != no_index) {
      found.push_back(entry.item);
    }
    at = touches ? at + 1 : entry.end;
  }
}

}  // namespace orrery::polygons
