// The order of a drawing, and what floats over the widgets.

#include <orrery/view/ui/detail/painter.hpp>

namespace orrery::ui {
namespace {

constexpr float widest_tooltip = 20;  // In ems.

void start_sheet(Drawing& drawing, const Surface& surface) {
  drawing.sheets.push_back(
      {surface.stands_at, surface.bounds.center(), surface.metres_per_pixel, surface.billboard});
}

void paint_scroll_bar(const Brush& brush, const Look& look, const Area& area, int axis,
                      float scroll, float range) {
  if (range > 0) {
    brush.box(scroll_bar(area, axis, scroll, range, brush.scale).thumb.grown(-4 * brush.scale),
              faded(look.color, 0.12F), 4 * brush.scale);
  }
}

void paint_for_code(const Brush& brush, const Node& node, const Overlay::Paint& paint) {
  const Area area{node.area.at(paint.from), node.area.at(paint.to)};
  switch (paint.shape) {
    case Overlay::Paint::Shape::box:
      brush.box(area, paint.color, paint.size * brush.scale);
      break;
    case Overlay::Paint::Shape::line:
      brush.line(area.low, area.high, paint.color, paint.size * brush.scale);
      break;
    case Overlay::Paint::Shape::text: {
      Look look = node.look;
      look.color = paint.color;
      look.font_size = paint.size > 0 ? paint.size : look.font_size;
      brush.text({area.low, area.low}, *brush.media.shape(look, paint.text), look, 0.5F);
      break;
    }
    case Overlay::Paint::Shape::image:
      brush.image(area, {.path = paint.text, .color = paint.color});
      break;
  }
}

void paint_popup(const Brush& brush, const Node& owner, const Popup& popup) {
  brush.back(popup.area, popup.look);
  paint_rows(brush, owner, popup.look, popup.rows, popup.items.view(), {popup.highlighted});
  paint_scroll_bar(brush, popup.look, popup.area, 1, popup.scroll, popup.rows.range());
}

void paint_tooltip(const Brush& brush, const Node& owner, const Area& room) {
  const Look look = look_of(owner, "tooltip");
  const auto words = brush.media.words(owner, look, owner.facts.box.tooltip.view());
  const std::vector<ShapedText::Line> lines = words->lines(widest_tooltip);
  const Vec2 ems{std::ranges::max(lines, {}, &ShapedText::Line::width).width,
                 static_cast<float>(lines.size()) * ShapedText::line_height};
  const Vec2 size =
      ems * (look.font_size * brush.scale) - Area().inset(look.padding, brush.scale).size();
  const Area from = owner.area.grown(8 * brush.scale);
  const Vec2 corner{
      std::max(std::min(from.center().x - size.x / 2, room.high.x - size.x), room.low.x),
      from.high.y + size.y > room.high.y ? from.low.y - size.y : from.high.y};
  const Area area{corner, corner + size};
  brush.back(area, look);
  brush.text(area.inset(look.padding, brush.scale), *words, lines, look, 0);
}

}  // namespace

Drawing paint(const Tree& tree, const Placement& placement, const Controller& controller,
              Media& media, std::span<const Overlay::Paint> paints) {
  std::multimap<Entity, const Overlay::Paint*> by_widget;
  for (const Overlay::Paint& one : paints) {
    by_widget.emplace(one.widget, &one);
  }
  Drawing drawing;
  for (const Surface& surface : placement.surfaces()) {
    start_sheet(drawing, surface);
    if (const Node& top = *surface.top; top.facts.modal) {
      Brush{drawing, media, everywhere, top.opacity}.box(surface.bounds,
                                                         look_of(top, "backdrop").background);
    }
    for (const Node* node : surface.nodes) {
      // A shadow, a ring or text that overflows may reach past its widget.
      const float reach = (node->look.shadow + 2 * node->look.font_size) * node->scale;
      if (node->opacity == 0 || node->scale == 0 ||
          node->area.grown(reach).within(node->clip).empty()) {
        continue;
      }
      const Brush brush{drawing, media, node->clip, node->opacity, node->scale};
      const Brush inside = node->facts.box.clip ? brush.within(node->area) : brush;
      paint_widget(brush, inside, *node, controller);
      for (auto [at, end] = by_widget.equal_range(node->entity); at != end; ++at) {
        paint_for_code(inside, *node, *at->second);
      }
      for (const int axis : {0, 1}) {
        paint_scroll_bar(brush, node->look, node->area, axis,
                         along(node->scroll, axis) * node->scale,
                         along(node->scroll_range, axis) * node->scale);
      }
    }
  }
  const std::optional<Popup>& popup = controller.popup;
  if (const Node* owner = popup ? tree.find(popup->owner) : controller.tooltip()) {
    const Surface& surface = placement.surfaces()[owner->sheet];
    const Brush brush{drawing, media, everywhere, 1, surface.scale};
    start_sheet(drawing, surface);
    if (popup) {
      paint_popup(brush, *owner, *popup);
    } else {
      paint_tooltip(brush, *owner, surface.stands_at ? everywhere : surface.bounds);
    }
  }
  return drawing;
}

}  // namespace orrery::ui
