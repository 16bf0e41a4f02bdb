#pragma once

#include <orrery/world/polygons/detail/exact.hpp>

namespace orrery::polygons {

/// On the grid, with its sides.
struct NodeBox {
  Node low{INT32_MAX, INT32_MAX, INT32_MAX};
  Node high{INT32_MIN, INT32_MIN, INT32_MIN};

  void include(const NodeBox& other);
  void include(const Point& point);

  [[nodiscard]] bool touches(const NodeBox& other) const {
    return low[0] <= other.high[0] && high[0] >= other.low[0] && low[1] <= other.high[1] &&
           high[1] >= other.low[1] && low[2] <= other.high[2] && high[2] >= other.low[2];
  }
};

/// Finds which of many boxes touch another.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const NodeBox> boxes);

  /// Replaces `found` with their numbers, in no order that a result may depend on.
  void find(const NodeBox& box, std::vector<Index>& found) const;

 private:
  /// A branch is followed by all that is below it.
  struct Entry {
    NodeBox box;
    Index item = no_index;  ///< For a leaf.
    Index end = 0;          ///< The first entry that is not below it.
  };

  void build(std::span<Entry> leaves);

  std::vector<Entry> entries_;
};

}  // namespace orrery::polygons
