// What each kind of widget looks like.

#include <orrery/view/ui/detail/content_size.hpp>
#include <orrery/view/ui/detail/painter.hpp>

#include <cmath>

namespace orrery::ui {
namespace {

Area around(Vec2 center, Vec2 size) {
  return {center - size * 0.5F, center + size * 0.5F};
}

float part_of(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

struct WidgetPainter {
  const Brush& brush;
  const Node& node;
  const Controller& controller;
  Look look = present_look(node);
  Area inner = node.inner();
  float em = node.em();

  /// Cuts a strip from the side of `inner` at which reading ends.
  Area take_end(float width) {
    Area strip = inner;
    if (brush.media.mirrored()) {
      inner.low.x = strip.high.x = inner.low.x + width;
    } else {
      inner.high.x = strip.low.x = inner.high.x - width;
    }
    return strip;
  }

  void caption(float part) const {
    const float width = node.size.x - node.look.padding.x - node.look.padding.z;
    brush.text(inner, *node.measures.caption, caption_lines(node, width), look, part);
  }

  void ring(const Brush& pen, const Area& area, float radius) const {
    const float gap = 4 * node.scale;
    pen.outline(area.grown(gap),
                faded(mix(look.accent, {1, 1, 1, look.accent.a}, 0.25F), node.focus), radius + gap,
                2 * node.scale);
  }

  /// A track that is filled from the left, up to `x`.
  void bar(const Area& track, float x) const {
    brush.back(track, look);
    brush.within({everywhere.low, {x, everywhere.high.y}})
        .box(track.grown(-look.border * node.scale), look.accent, look.radius * node.scale);
  }

  void operator()(std::monostate /*nothing*/) const {}

  void operator()(const UiLabel& label) const {
    caption(static_cast<float>(std::to_underlying(label.align)) / 2);
  }

  void operator()(const UiImage& image) const {
    if (!image.image.path.empty()) {
      brush.image(inner, {image.image.path.view(), image.region, image.slice, 1, image.nearest,
                          image.color});
    }
  }

  void operator()(const UiButton& /*button*/) const { caption(0.5F); }

  void operator()(const UiToggle& /*toggle*/) {
    const Area track = around(take_end(switch_size.x * em).center(), switch_size * em);
    caption(0);
    Look lit = look;
    lit.background = mix(look.background, look.accent, node.on);
    brush.back(track, lit);
    const float half = track.size().y / 2;
    const Vec2 knob{lerp(track.low.x + half, track.high.x - half, node.on), track.center().y};
    brush.box(around(knob, Vec2{0.75F, 0.75F} * em), look.color, look.radius * node.scale);
    ring(brush, track, look.radius * node.scale);
  }

  void operator()(const UiSlider& slider) const {
    const Vec2 center = slider_run(node).at({part_of(slider.value, slider.min, slider.max), 0.5F});
    const Area knob = around(center, Vec2{knob_size, knob_size} * em);
    bar(around(inner.center(), {inner.size().x, 0.35F * em}), center.x);
    brush.box(knob, look.color, look.radius * node.scale);
    ring(brush, knob, look.radius * node.scale);
  }

  void operator()(const UiProgress& progress) const {
    bar(inner, inner.at({part_of(progress.value, 0, progress.max), 0}).x);
  }

  void operator()(const UiTextField& field) {
    const Brush pen = brush.within(inner.inset({-2, -8, -2, -8}, node.scale));
    const FieldView view = controller.view_of(node);
    const ShapedText::Line line = view.shaped->lines().front();
    const Area band = around(inner.center(), {0, 1.2F * em});
    view.shaped->each_glyph(line, [&](const ShapedText::Glyph& glyph, float x) {
      if (glyph.cluster >= view.from && glyph.cluster < view.to) {
        const float top = view.composes ? band.high.y - 2 * node.scale : band.low.y;
        pen.box({{view.left + x * em, top}, {view.left + (x + glyph.advance) * em, band.high.y}},
                view.composes ? look.color : faded(look.accent, 0.6F));
      }
    });
    if (view.shaped->glyphs().empty()) {
      look.color = faded(look.color, 0.25F);
      pen.text(inner, *brush.media.words(node, look, field.placeholder.view()), look, 0);
    } else {
      pen.text({{view.left, inner.low.y}, {view.left + line.width * em, inner.high.y}},
               *view.shaped, {&line, 1}, look, 0);
    }
    if (controller.edited() == &node && controller.shows_caret()) {
      const float x = std::round(view.left + view.shaped->caret_x(view.caret) * em - node.scale);
      pen.box({{x, band.low.y}, {x + std::max(2 * node.scale, 1.0F), band.high.y}},
              node.look.color);
    }
  }

  void operator()(const UiDropDown& drop_down) {
    const Vec2 tip = take_end(arrow_room * em).at({brush.media.mirrored() ? 0.25F : 0.75F, 0.5F}) +
                     Vec2{0, 0.15F * em};
    for (const float side : {-1.0F, 1.0F}) {
      brush.line(tip, tip + Vec2{side, -1} * (0.25F * em), look.color, 0.1F * em);
    }
    if (drop_down.value >= 0 && std::cmp_less(drop_down.value, drop_down.items.size())) {
      brush.within(inner.grown(2 * node.scale))
          .text(inner, *brush.media.words(node, look, drop_down.items[drop_down.value].view()),
                look, 0);
    }
  }

  void operator()(const UiList& list) const {
    paint_rows(brush, node, look, rows_of(node), list.items.view(),
               {list.value, controller.hovered_row(node)});
  }
};

}  // namespace

void paint_rows(const Brush& brush, const Node& owner, const Look& look, const Rows& rows,
                std::span<const SharedString> items, RowChoice choice) {
  const Brush pen = brush.within(rows.window);
  const float indent = row_indent * look.font_size * brush.scale;
  const auto first = static_cast<std::size_t>(std::max(rows.scroll / rows.height, 0.0F));
  for (std::size_t index = first;
       index < items.size() && rows.row(index).low.y < rows.window.high.y; ++index) {
    const Area row = rows.row(index);
    const float radius = look.radius * 0.7F * brush.scale;
    if (std::cmp_equal(index, choice.chosen)) {
      pen.box(row, faded(look.accent, 0.55F), radius);
    } else if (std::cmp_equal(index, choice.hovered)) {
      pen.box(row, faded(look.color, 0.04F), radius);
    }
    pen.text(row.inset({indent, 0, indent, 0}),
             *brush.media.words(owner, look, items[index].view()), look, 0);
  }
}

void paint_widget(const Brush& brush, const Brush& inside, const Node& node,
                  const Controller& controller) {
  WidgetPainter painter{inside, node, controller};
  const UiRole role = node.facts.role;
  // The look of these is that of their track.
  if (role != UiRole::toggle && role != UiRole::slider && role != UiRole::progress) {
    brush.back(node.area, painter.look);
    painter.ring(brush, node.area, painter.look.radius * node.scale);
  }
  std::visit(painter, node.facts.content);
}

}  // namespace orrery::ui
