#include <orrery/view/ui/detail/flex.hpp>

namespace orrery::ui {
namespace {

constexpr float too_little_to_see = 0.01F;

/// Gives what is left over.
float grow_items(std::span<FlexItem> items, float spare) {
  // Each round fills the room, or brings an item to its limit.
  for (std::size_t round = 0; round < items.size() && spare > too_little_to_see; ++round) {
    float shares = 0;
    for (const FlexItem& item : items) {
      shares += item.size < item.most ? item.grow : 0;
    }
    if (shares == 0) {
      break;
    }
    const float each = spare / shares;
    for (FlexItem& item : items) {
      const float gain = std::max(std::min(item.grow * each, item.most - item.size), 0.0F);
      item.size += gain;
      spare -= gain;
    }
  }
  return spare;
}

void shrink_items(std::span<FlexItem> items, float lack) {
  float slack = 0;
  for (const FlexItem& item : items) {
    slack += item.size - item.least;
  }
  const float part = slack > 0 ? std::min(lack / slack, 1.0F) : 0;
  for (FlexItem& item : items) {
    item.size -= (item.size - item.least) * part;
  }
}

}  // namespace

void share_room(std::span<FlexItem> items, float room, const UiFlex& flex) {
  float spare = room + flex.gap;
  for (const FlexItem& item : items) {
    spare -= item.size + item.margins + flex.gap;
  }
  if (spare < 0) {
    shrink_items(items, -spare);
  }
  spare = spare > 0 ? grow_items(items, spare) : 0;

  const auto count = static_cast<float>(items.size());
  float between = 0;
  float pen = 0;
  switch (flex.justify) {
    case UiJustify::start:
      break;
    case UiJustify::center:
      pen = spare / 2;
      break;
    case UiJustify::end:
      pen = spare;
      break;
    case UiJustify::between:
      between = spare / std::max(count - 1, 1.0F);
      break;
    case UiJustify::around:
      between = spare / std::max(count, 1.0F);
      pen = between / 2;
      break;
  }
  for (FlexItem& item : items) {
    item.start = pen;
    pen += item.size + item.margins + flex.gap + between;
  }
}

std::size_t count_fitting(std::span<const FlexItem> items, float room, float gap) {
  std::size_t count = 0;
  for (room += gap + too_little_to_see; count < items.size(); ++count) {
    room -= items[count].size + items[count].margins + gap;
    if (room < 0 && count > 0) {
      break;
    }
  }
  return count;
}

}  // namespace orrery::ui
