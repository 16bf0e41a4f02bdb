#pragma once

#include <orrery/view/ui/detail/media.hpp>

namespace orrery::ui {

/// Adds marks to a drawing's last sheet. Areas are in the sheet's pixels, and are rounded to whole
/// ones so that edges are sharp. The lengths of a Look are multiplied by `scale`.
struct Brush {
  Drawing& drawing;
  Media& media;
  Area clip = everywhere;
  float opacity = 1;
  float scale = 1;

  [[nodiscard]] Brush within(const Area& area) const;

  void box(const Area& area, Color color, float radius = 0) const;
  void outline(const Area& area, Color color, float radius, float width) const;
  void line(Vec2 from, Vec2 to, Color color, float width) const;
  /// The look's shadow, and its background or image, with its border.
  void back(const Area& area, const Look& look) const;

  struct Picture {
    std::string_view path;
    Vec4 region;
    Vec4 slice;
    float slice_scale = 1;
    bool nearest = false;
    Color color;
  };
  void image(const Area& area, const Picture& picture) const;

  /// Lines, centred between the area's top and bottom. `part` is 0 for the start of each, 0.5 for
  /// the middle and 1 for the end.
  void text(const Area& area, const ShapedText& shaped, std::span<const ShapedText::Line> lines,
            const Look& look, float part) const;
  void text(const Area& area, const ShapedText& shaped, const Look& look, float part) const;

 private:
  void add(Mark mark) const;
  void chequer(const Area& area) const;
};

}  // namespace orrery::ui
