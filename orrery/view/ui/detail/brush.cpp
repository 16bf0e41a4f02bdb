#include <orrery/view/ui/detail/brush.hpp>

#include <cmath>

namespace orrery::ui {
namespace {

Area rounded(const Area& area) {
  return {{std::round(area.low.x), std::round(area.low.y)},
          {std::round(area.high.x), std::round(area.high.y)}};
}

/// The four lines that cut a span into an edge, a middle and an edge. Edges that do not fit shrink.
std::array<float, 4> cuts(float from, float to, float before, float after) {
  const float fit = std::min((to - from) / std::max(before + after, 1e-6F), 1.0F);
  return {from, from + before * fit, to - after * fit, to};
}

}  // namespace

Brush Brush::within(const Area& area) const {
  return {drawing, media, clip.within(area), opacity, scale};
}

void Brush::add(Mark mark) const {
  mark.clip = rounded(clip);
  mark.color.a *= opacity;
  mark.border_color.a *= opacity;
  const bool shows = mark.color.a > 0 || (mark.border > 0 && mark.border_color.a > 0);
  if (shows && (mark.kind == Mark::Kind::line || !mark.area.empty())) {
    drawing.sheets.back().marks.push_back(mark);
  }
}

void Brush::box(const Area& area, Color color, float radius) const {
  add({.area = rounded(area), .color = color, .radius = radius});
}

void Brush::outline(const Area& area, Color color, float radius, float width) const {
  add({.area = rounded(area),
       .color = clear,
       .radius = radius,
       .border = std::max(std::round(width), 1.0F),
       .border_color = color});
}

void Brush::line(Vec2 from, Vec2 to, Color color, float width) const {
  add({.kind = Mark::Kind::line, .area = {from, to}, .color = color, .radius = width / 2});
}

void Brush::back(const Area& area, const Look& look) const {
  const float radius = look.radius * scale;
  if (const float spread = look.shadow * scale; spread > 0) {
    const Vec2 drop{0, spread / 3};
    add({.area = {area.low + drop, area.high + drop},
         .color = {0, 0, 0, 0.7F},
         .radius = radius,
         .softness = spread});
  }
  if (look.image.path.empty()) {
    box(area, look.background, radius);
  } else {
    const bool is_pixel_art = look.pixel_size > 0;
    image(area, {look.image.path.view(),
                 {},
                 look.slice,
                 is_pixel_art ? look.pixel_size : 1,
                 is_pixel_art,
                 look.background});
  }
  if (look.border > 0) {
    outline(area, look.border_color, radius, look.border * scale);
  }
}

void Brush::chequer(const Area& area) const {
  box(area, {0, 0, 0, 1});
  box({area.low, area.center()}, {1, 0, 1, 1});
  box({area.center(), area.high}, {1, 0, 1, 1});
}

void Brush::image(const Area& area, const Picture& picture) const {
  const std::optional<Vec2> size = media.image_size(picture.path);
  if (!size) {
    chequer(area);
    return;
  }
  auto known = std::ranges::find(drawing.images, picture.path);
  if (known == drawing.images.end()) {
    known = drawing.images.emplace(known, picture.path);
  }
  const auto& [x, y, width, height] = picture.region;
  const Area from =
      width > 0 && height > 0 ? Area{{x, y}, {x + width, y + height}} : Area{{}, *size};
  const Vec4& slice = picture.slice;
  const float zoom = picture.slice_scale * scale;
  const auto xs = cuts(area.low.x, area.high.x, slice.x * zoom, slice.z * zoom);
  const auto ys = cuts(area.low.y, area.high.y, slice.y * zoom, slice.w * zoom);
  const auto us = cuts(from.low.x, from.high.x, slice.x, slice.z);
  const auto vs = cuts(from.low.y, from.high.y, slice.y, slice.w);
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      add({.kind = picture.nearest ? Mark::Kind::pixel_art : Mark::Kind::image,
           .area = rounded({{xs[column], ys[row]}, {xs[column + 1], ys[row + 1]}}),
           .color = picture.color,
           .id = static_cast<std::uint32_t>(known - drawing.images.begin()),
           .region = {{us[column] / size->x, vs[row] / size->y},
                      {us[column + 1] / size->x, vs[row + 1] / size->y}}});
    }
  }
}

void Brush::text(const Area& area, const ShapedText& shaped,
                 std::span<const ShapedText::Line> lines, const Look& look, float part) const {
  const float em = look.font_size * scale;
  const float step = ShapedText::line_height * em;
  const float top = area.center().y - step * static_cast<float>(lines.size()) / 2;
  for (const bool halo : {true, false}) {
    const Mark like{.kind = halo ? Mark::Kind::halo : Mark::Kind::glyph,
                    .clip = rounded(clip),
                    .color = faded(halo ? look.text_shadow : look.color, opacity),
                    .radius = em};
    for (std::size_t index = 0; like.color.a > 0 && index < lines.size(); ++index) {
      const ShapedText::Line& line = lines[index];
      const float spare = area.size().x - line.width * em;
      const float baseline = top + static_cast<float>(index) * step + ShapedText::ascent * em;
      drawing.add_line(shaped, line,
                       {area.low.x + spare * (line.leftward || media.mirrored() ? 1 - part : part),
                        std::round(baseline) + (halo ? std::round(em / 24) : 0)},
                       like);
    }
  }
}

void Brush::text(const Area& area, const ShapedText& shaped, const Look& look, float part) const {
  text(area, shaped, shaped.lines(), look, part);
}

}  // namespace orrery::ui
