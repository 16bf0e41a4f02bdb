#include <orrery/view/ui/detail/content_size.hpp>
#include <orrery/view/ui/detail/flex.hpp>
#include <orrery/view/ui/detail/layout.hpp>
#include <orrery/view/ui/detail/parts.hpp>

namespace orrery::ui {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Both sides together, for each axis.
Vec2 both(Vec4 sides) {
  return {sides.x + sides.z, sides.y + sides.w};
}

float most_of(const Node& node, int axis) {
  const float most = along(node.facts.box.max_size, axis);
  return most > 0 ? most : unlimited;
}

/// What the widget's own fields make of a length.
float limited(const Node& node, int axis, float length) {
  const UiWidget& box = node.facts.box;
  const float given = along(box.size, axis);
  return std::max(std::min(given > 0 ? given : length, most_of(node, axis)),
                  along(box.min_size, axis));
}

bool flows(const Node& child) {
  return child.parent->facts.flex && !child.facts.box.anchor && !child.facts.modal;
}

/// Whether its parent makes room for it.
bool counts(const Node& child) {
  return child.takes_room() && !child.facts.modal && (flows(child) || !child.parent->facts.flex);
}

Vec4 anchor_of(const Node& node) {
  const bool fills = node.parent == nullptr && node.facts.canvas && !node.facts.modal;
  const float at = node.facts.modal ? 0.5F : 0;
  return node.facts.box.anchor.value_or(fills ? Vec4{0, 0, 1, 1} : Vec4{at, at, at, at});
}

float part_for(UiAlign align) {
  return align == UiAlign::center ? 0.5F : align == UiAlign::end ? 1 : 0;
}

class Layout {
 public:
  explicit Layout(Media& media) : media_(media) {}

  /// `room` is what is inside the parent's padding.
  void anchor(Node& node, const Area& room) {
    const Vec4 anchor = anchor_of(node);
    const Area span = Area{room.at({anchor.x, anchor.y}), room.at({anchor.z, anchor.w})};
    const bool wide = anchor.z > anchor.x;
    const bool tall = anchor.w > anchor.y;
    const Vec2 margins = both(node.facts.box.margin);
    Vec2 size{width_in(node, (wide ? span : room).size().x, wide), 0};
    size.y = tall ? limited(node, 1, std::max(span.size().y - margins.y, 0.0F))
                  : height_in(node, size.x, room.size().y);
    // At a point, its pivot is that same point of itself.
    const Vec2 pivot{wide ? 0.5F : anchor.x, tall ? 0.5F : anchor.y};
    const Vec2 outer = size + margins;
    put(node, span.at(pivot) - Vec2{outer.x * pivot.x, outer.y * pivot.y}, size);
  }

 private:
  const Measures& measure(Node& node) {
    if (node.measures.known) {
      return node.measures;
    }
    const UiFlex flex = node.facts.flex.value_or(UiFlex());
    const bool row = flex.direction == UiDirection::row;
    Widths inside;
    bool yields = node.scrolls();
    float gap = 0;
    for (Node* child : node.children) {
      if (counts(*child)) {
        const Measures& measures = measure(*child);
        const float margins = both(child->facts.box.margin).x;
        const float least = measures.least_width + margins;
        const float best = measures.best_width + margins;
        inside.least =
            row && !flex.wrap ? inside.least + gap + least : std::max(inside.least, least);
        inside.best = row ? inside.best + gap + best : std::max(inside.best, best);
        yields |= measures.yields;
        gap = flex.gap;
      }
    }
    const Widths own = content_widths(node, media_);
    const float padding = both(padding_of(node)).x;
    const bool hides_excess = node.facts.scrolls || node.facts.box.clip;
    Measures& measures = node.measures;
    measures.known = true;
    measures.best_width = limited(node, 0, std::max(own.best, inside.best) + padding);
    measures.least_width =
        limited(node, 0, (hides_excess ? 0 : std::max(own.least, inside.least)) + padding);
    measures.yields = yields && node.facts.box.size.y == 0;
    return measures;
  }

  static Vec4 padding_of(const Node& node) {
    Vec4 padding = node.look.padding;
    padding.z += node.facts.scrolls ? scroll_bar_room : 0;
    return padding;
  }

  float width_in(Node& node, float room, bool stretches) {
    const Measures& measures = measure(node);
    room = std::max(room - both(node.facts.box.margin).x, 0.0F);
    if (node.parent != nullptr && (node.parent->facts.scrolls || node.parent->facts.box.clip)) {
      room = std::max(room, measures.least_width);
    }
    return limited(node, 0, stretches ? room : std::min(measures.best_width, room));
  }

  float height_in(Node& node, float width, float room) {
    const float height = height_at(node, width);
    room = std::max(room - both(node.facts.box.margin).y, 0.0F);
    return node.measures.yields ? limited(node, 1, std::min(height, room)) : height;
  }

  float height_at(Node& node, float width) {
    if (measure(node).asked_width != width) {
      const Vec2 padding = both(padding_of(node));
      const float inner = std::max(width - padding.x, 0.0F);
      float height = node.facts.box.size.y;
      if (height == 0) {
        height = std::max(content_height(node, media_, inner), children_height(node, inner));
      }
      node.measures.height = limited(node, 1, height + padding.y);
      node.measures.asked_width = width;
    }
    return node.measures.height;
  }

  float children_height(Node& node, float width) {
    if (node.facts.flex) {
      return flow(node, {{}, {width, 0}}, false);
    }
    float height = 0;
    for (Node* child : node.children) {
      if (counts(*child)) {
        const Vec4 anchor = anchor_of(*child);
        const bool wide = anchor.z > anchor.x;
        const float given = width_in(*child, width * (wide ? anchor.z - anchor.x : 1), wide);
        height = std::max(height, height_at(*child, given) + both(child->facts.box.margin).y);
      }
    }
    return height;
  }

  /// Gives the height that the children need. Only with `settles` does it go by that of `room`, and
  /// put them in place.
  float flow(Node& node, const Area& room, bool settles) {
    const UiFlex flex = node.facts.flex.value_or(UiFlex());
    std::vector<Node*> children;
    std::ranges::copy_if(node.children, std::back_inserter(children),
                         [](const Node* child) { return child->takes_room() && flows(*child); });
    if (flex.direction == UiDirection::column) {
      return flow_column(flex, children, room, settles);
    }
    std::vector<FlexItem> items;
    for (Node* child : children) {
      const Measures& measures = measure(*child);
      items.push_back({measures.best_width, measures.least_width, most_of(*child, 0),
                       child->facts.box.grow, both(child->facts.box.margin).x});
    }
    Area line = room;
    for (std::size_t first = 0, count = 0; first < items.size(); first += count) {
      const std::span rest = std::span(items).subspan(first);
      count = flex.wrap ? count_fitting(rest, room.size().x, flex.gap) : rest.size();
      line.high.y = count == items.size() && settles ? room.high.y : line.low.y;
      line.low.y += flex.gap + flow_row(flex, std::span(children).subspan(first, count),
                                        rest.first(count), line, settles);
    }
    return items.empty() ? 0 : line.low.y - flex.gap - room.low.y;
  }

  /// A `line` with no height gets that of its tallest child.
  float flow_row(const UiFlex& flex, std::span<Node* const> children, std::span<FlexItem> items,
                 const Area& line, bool settles) {
    share_room(items, line.size().x, flex);
    float tallest = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      Node& child = *children[index];
      tallest =
          std::max(tallest, height_at(child, items[index].size) + both(child.facts.box.margin).y);
    }
    const float room = line.size().y > 0 ? line.size().y : tallest;
    for (std::size_t index = 0; settles && index < items.size(); ++index) {
      Node& child = *children[index];
      const FlexItem& item = items[index];
      const UiAlign align = child.facts.box.align.value_or(flex.align);
      const float spare = std::max(room - both(child.facts.box.margin).y, 0.0F);
      const float own = height_in(child, item.size, room);
      const float height =
          align == UiAlign::stretch ? limited(child, 1, std::max(spare, own)) : own;
      put_in_flow(child, line, {item.start, std::max(spare - height, 0.0F) * part_for(align)},
                  {item.size, height});
    }
    return tallest;
  }

  float flow_column(const UiFlex& flex, std::span<Node* const> children, const Area& room,
                    bool settles) {
    const auto width_of = [&](Node& child) {
      return width_in(child, room.size().x,
                      child.facts.box.align.value_or(flex.align) == UiAlign::stretch);
    };
    std::vector<FlexItem> items;
    float total = 0;
    for (Node* child : children) {
      const UiWidget& box = child->facts.box;
      const float height = height_at(*child, width_of(*child));
      const bool yields = child->measures.yields && !child->parent->facts.scrolls;
      items.push_back({height, yields ? box.min_size.y : height, most_of(*child, 1), box.grow,
                       both(box.margin).y});
      total += height + items.back().margins + (items.size() > 1 ? flex.gap : 0);
    }
    share_room(items, settles ? room.size().y : total, flex);
    for (std::size_t index = 0; settles && index < items.size(); ++index) {
      Node& child = *children[index];
      const float width = width_of(child);
      const float spare = room.size().x - both(child.facts.box.margin).x - width;
      put_in_flow(
          child, room,
          {spare * part_for(child.facts.box.align.value_or(flex.align)), items[index].start},
          {width, items[index].size});
    }
    return total;
  }

  void put_in_flow(Node& child, const Area& room, Vec2 start, Vec2 size) {
    if (media_.mirrored()) {
      start.x = room.size().x - start.x - size.x - both(child.facts.box.margin).x;
    }
    put(child, room.low + start, size);
  }

  /// `corner` is that of its margin.
  void put(Node& node, Vec2 corner, Vec2 size) {
    node.position = corner + Vec2{node.facts.box.margin.x, node.facts.box.margin.y};
    if (std::exchange(node.size, size) == size && node.measures.arranged) {
      return;
    }
    const Vec4 padding = padding_of(node);
    Area room = Area{{}, size}.inset(padding);
    room.high = {std::max(room.high.x, room.low.x), std::max(room.high.y, room.low.y)};
    if (node.facts.flex) {
      flow(node, room, true);
    }
    Vec2 reach = room.high;
    for (Node* child : node.children) {
      if (child->takes_room() && !flows(*child) && !child->facts.modal) {
        anchor(*child, room);
      }
      if (counts(*child)) {
        const Vec4 margin = child->facts.box.margin;
        const Vec2 end = child->position + child->size + Vec2{margin.z, margin.w};
        reach = {std::max(reach.x, end.x), std::max(reach.y, end.y)};
      }
    }
    if (const auto* list = node.as<UiList>()) {
      const float rows = static_cast<float>(list->items.size()) * row_height * node.look.font_size;
      reach.y = std::max(reach.y, room.low.y + rows);
    }
    const auto excess = [](float length) { return length > 0.5F ? length : 0; };
    node.scroll_range = node.scrolls()
                            ? Vec2{excess(reach.x - room.high.x), excess(reach.y - room.high.y)}
                            : Vec2();
    node.measures.arranged = true;
  }

  Media& media_;
};

}  // namespace

void lay_out(Node& root, Vec2 room, Media& media) {
  constexpr float around_a_dialog = 24;
  const bool is_dialog = root.facts.modal && !root.facts.box.anchor;
  Layout(media).anchor(root, Area{{}, room}.grown(is_dialog ? -around_a_dialog : 0));
}

}  // namespace orrery::ui
