#include <orrery/view/render/detail/effects/box_tree.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace orrery::detail {
namespace {

float half_area(const Bounds& box) {
  const Vec3 size = box.empty() ? Vec3() : box.high - box.low;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

class TreeBuilder {
 public:
  TreeBuilder(std::vector<TreeWord>& words, std::span<const Bounds> boxes, TreeItems items)
      : words_(words), boxes_(boxes), items_(items) {}

  /// `first` is the place of those items among all.
  void add_node(std::span<std::uint32_t> items, std::uint32_t first, int depth) {
    Bounds all;
    Bounds middles;
    for (const std::uint32_t item : items) {
      all.include(boxes_[item]);
      middles.include(boxes_[item].center());
    }
    const std::size_t node = words_.size();
    const auto count = static_cast<std::uint32_t>(items.size());
    const bool is_leaf = count <= items_.most_a_leaf;
    words_.push_back(tree_word(all.low, 0));
    words_.push_back(tree_word(all.high, is_leaf ? first * items_.words * 8 + count : 0));
    if (!is_leaf) {
      const std::uint32_t near = divide(items, middles, depth);
      add_node(items.first(near), first, depth + 1);
      add_node(items.subspan(near), first + near, depth + 1);
    }
    words_[node][3] = static_cast<std::uint32_t>(words_.size());
  }

 private:
  static constexpr int bins = 12;
  /// Below this, halves bound the depth.
  static constexpr int deepest_by_area = 40;

  /// Along the longest side, where the two parts' areas times their counts are least.
  std::uint32_t divide(std::span<std::uint32_t> items, const Bounds& middles, int depth) const {
    const Vec3 size = middles.high - middles.low;
    const float longest = std::max({size.x, size.y, size.z});
    const auto count = static_cast<std::uint32_t>(items.size());
    if (depth > deepest_by_area || longest < 1e-20F || !math::is_finite(longest)) {
      return count / 2;
    }
    const Vec3 axis = size.x == longest   ? Vec3{1, 0, 0}
                      : size.y == longest ? Vec3{0, 1, 0}
                                          : Vec3{0, 0, 1};
    const auto bin_of = [&](std::uint32_t item) {
      return std::min(
          static_cast<int>(dot(boxes_[item].center() - middles.low, axis) / longest * bins),
          bins - 1);
    };
    std::array<Bounds, bins> bounds;
    std::array<float, bins> counts{};
    for (const std::uint32_t item : items) {
      bounds[bin_of(item)].include(boxes_[item]);
      ++counts[bin_of(item)];
    }
    std::array<float, bins - 1> costs{};
    for (const bool upward : {true, false}) {
      Bounds side;
      float held = 0;
      for (int step = 0; step < bins - 1; ++step) {
        side.include(bounds[upward ? step : bins - 1 - step]);
        held += counts[upward ? step : bins - 1 - step];
        costs[upward ? step : bins - 2 - step] += half_area(side) * held;
      }
    }
    const auto last = std::ranges::min_element(costs) - costs.begin();
    return count -
           static_cast<std::uint32_t>(std::ranges::partition(items, [&](std::uint32_t item) {
                                        return bin_of(item) <= last;
                                      }).size());
  }

  std::vector<TreeWord>& words_;
  std::span<const Bounds> boxes_;
  TreeItems items_;
};

}  // namespace

TreeWord tree_word(Vec3 vector, std::uint32_t last) {
  const auto [x, y, z] = std::bit_cast<std::array<std::uint32_t, 3>>(vector);
  return {x, y, z, last};
}

BoxTree append_box_tree(std::vector<TreeWord>& words, std::span<const Bounds> boxes,
                        TreeItems items) {
  BoxTree tree{.first_node = static_cast<std::uint32_t>(words.size()),
               .order = std::vector<std::uint32_t>(boxes.size())};
  std::iota(tree.order.begin(), tree.order.end(), 0);
  if (!boxes.empty()) {
    TreeBuilder(words, boxes, items).add_node(tree.order, 0, 0);
  }
  tree.end_node = static_cast<std::uint32_t>(words.size());
  for (std::uint32_t node = tree.first_node; node < tree.end_node; node += 2) {
    std::uint32_t& leaf = words[node + 1][3];
    leaf += leaf != 0 ? 8 * tree.end_node : 0;
  }
  return tree;
}

}  // namespace orrery::detail
