#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/view/text/shaped_text.hpp>

#include <algorithm>

// What the interface gives the renderer: flat shapes in pixels, from the back to the front.

namespace orrery {
struct Affine;
struct Extract;
}  // namespace orrery

namespace orrery::ui {

/// From its top left corner to its bottom right one.
struct Area {
  Vec2 low;
  Vec2 high;

  bool operator==(const Area&) const = default;

  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 center() const { return (low + high) * 0.5F; }
  [[nodiscard]] bool empty() const { return high.x <= low.x || high.y <= low.y; }
  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
  }
  /// The point at these fractions of its sides.
  [[nodiscard]] Vec2 at(Vec2 part) const {
    return {low.x + size().x * part.x, low.y + size().y * part.y};
  }
  /// `sides` are left, top, right and bottom.
  [[nodiscard]] Area inset(Vec4 sides, float scale = 1) const {
    return {low + Vec2{sides.x, sides.y} * scale, high - Vec2{sides.z, sides.w} * scale};
  }
  [[nodiscard]] Area grown(float by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  [[nodiscard]] Area within(const Area& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
};

inline constexpr Area everywhere{{-1e7F, -1e7F}, {1e7F, 1e7F}};

struct Mark {
  /// As quad.wgsl numbers them.
  enum class Kind : std::uint8_t { box, line, glyph, halo, image, pixel_art };

  Kind kind = Kind::box;
  Area area;  ///< A line's two ends; for a glyph, the pen is at `low`.
  Area clip = everywhere;
  Color color;
  float radius = 0;  ///< Of a box's corners or a line's ends; for a glyph, its font's size.
  float border = 0;
  float softness = 0;  ///< How far a box's edge is blurred.
  Color border_color;
  const Typeface* face = nullptr;
  std::uint32_t id = 0;  ///< Of the glyph in its face, or of the image in Drawing::images.
  Area region;           ///< Of the image, as fractions.
};

/// The marks of one canvas.
struct Sheet {
  /// Null on the screen. Otherwise the sheet is in that entity's XY plane.
  Entity stands_at;
  Vec2 center;  ///< The pixel that is at the entity's origin.
  float metres_per_pixel = 1;
  bool billboard = false;
  std::vector<Mark> marks;
};

/// Of a sheet that stands at an entity. An entity that is mirrored does not mirror it.
Affine sheet_pose(const Extract& extract, Entity entity);

/// Where a widget is on the screen, for an editor.
struct WidgetArea {
  Entity widget;
  Area area;
  bool is_bare = false;  ///< It only arranges others.
};

struct Drawing {
  std::vector<Sheet> sheets;
  std::vector<std::string> images;
  Typefaces faces;  ///< Keeps those of the marks alive.

  /// Adds a line of text to the last sheet. `pen` is at the left end of its baseline.
  void add_line(const ShapedText& text, const ShapedText::Line& line, Vec2 pen, const Mark& like);
};

}  // namespace orrery::ui
