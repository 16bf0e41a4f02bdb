#pragma once

#include <orrery/base/math/bounds.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace orrery::detail {

using TreeWord = std::array<std::uint32_t, 4>;

TreeWord tree_word(Vec3 vector, std::uint32_t last);

/// How the items of a tree lie in its table.
struct TreeItems {
  std::uint32_t words = 1;        ///< Of each.
  std::uint32_t most_a_leaf = 1;  ///< Up to 7.
};

struct BoxTree {
  std::uint32_t first_node = 0;
  std::uint32_t end_node = 0;
  std::vector<std::uint32_t> order;  ///< In which the items must follow it.
};

/// Appends a tree of boxes that a ray can walk with no stack. A node is two words: its low corner,
/// with where to go if the ray misses it; and its high corner, with 0 or, in a leaf, eight times
/// the word of its first item plus their count. If the ray meets it, the next node is the one after
/// it.
BoxTree append_box_tree(std::vector<TreeWord>& words, std::span<const Bounds> boxes,
                        TreeItems items);

}  // namespace orrery::detail
