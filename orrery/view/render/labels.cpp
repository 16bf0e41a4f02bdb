#include <orrery/view/render/detail/font.hpp>
#include <orrery/view/render/labels.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr std::size_t longest_text = 28;

// As the picture has them: sRGB.
constexpr Color plate_color{0.06F, 0.07F, 0.09F, 0.82F};
constexpr Color text_color{1, 1, 1, 1};
constexpr Color pointer_color{1, 0.84F, 0.25F, 1};

struct Rectangle {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] bool overlaps_any(std::span<const Rectangle> others) const {
    return std::ranges::any_of(others, [&](const Rectangle& other) {
      return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
             other.low.y < high.y;
    });
  }
  [[nodiscard]] Rectangle grown(float margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
  }
  [[nodiscard]] Vec2 nearest(Vec2 point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
};

struct Plate {
  Vec2 pixel;
  Rectangle area;
  std::vector<detail::GlyphImage> glyphs;
};

void blend(Image& image, int x, int y, Color color, float coverage) {
  if (x < 0 || y < 0 || std::cmp_greater_equal(x, image.width) ||
      std::cmp_greater_equal(y, image.height)) {
    return;
  }
  std::uint8_t* channel = &image.pixels[(static_cast<std::size_t>(y) * image.width + x) * 4];
  const float alpha = color.a * std::clamp(coverage, 0.0F, 1.0F);
  for (const float level : {color.r, color.g, color.b}) {
    *channel = static_cast<std::uint8_t>(
        std::lround(lerp(static_cast<float>(*channel), level * 255, alpha)));
    ++channel;
  }
}

/// Paints, with smooth edges, all that is within `radius` of a shape that lies inside `area`.
/// `nearest` gives the shape's nearest point.
template <class Nearest>
void paint(Image& image, const Rectangle& area, float radius, Color color, const Nearest& nearest) {
  const auto [low, high] = area.grown(radius + 1);
  for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
    for (auto x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
      const Vec2 center{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      blend(image, x, y, color, radius + 0.5F - length(center - nearest(center)));
    }
  }
}

void paint_line(Image& image, Vec2 from, Vec2 to, float radius, Color color) {
  const Vec2 along = to - from;
  const float square = std::max(along.x * along.x + along.y * along.y, 1e-6F);
  const Rectangle area{{std::min(from.x, to.x), std::min(from.y, to.y)},
                       {std::max(from.x, to.x), std::max(from.y, to.y)}};
  paint(image, area, radius, color, [&](Vec2 point) {
    const Vec2 offset = point - from;
    return from +
           along * std::clamp((offset.x * along.x + offset.y * along.y) / square, 0.0F, 1.0F);
  });
}

void paint_pointer(Image& image, const Plate& plate, float size) {
  const Vec2 end = plate.area.nearest(plate.pixel);
  for (const auto& [edge, color] : {std::pair(0.9F, plate_color), std::pair(0.0F, pointer_color)}) {
    paint_line(image, plate.pixel, end, size / 24 + edge, color);
    paint_line(image, plate.pixel, plate.pixel, size / 6 + edge, color);
  }
}

void paint_plate(Image& image, const Plate& plate, float size) {
  const float rounding = size / 4;
  const Rectangle core = plate.area.grown(-rounding);
  paint(image, core, rounding, plate_color, [&](Vec2 point) { return core.nearest(point); });
  Vec2 pen = plate.area.low + Vec2{size * 0.35F, size * 1.05F};
  for (const detail::GlyphImage& glyph : plate.glyphs) {
    const auto left = static_cast<int>(std::lround(pen.x)) + glyph.left;
    const auto top = static_cast<int>(std::lround(pen.y)) + glyph.top;
    for (int i = 0; i < glyph.width * glyph.height; ++i) {
      blend(image, left + i % glyph.width, top + i / glyph.width, text_color,
            static_cast<float>(glyph.pixels[2 * i]) / 255);
    }
    pen.x += glyph.advance;
  }
}

std::vector<detail::GlyphImage> draw_glyphs(detail::Font& font, std::string_view text, float size) {
  std::vector<detail::GlyphImage> glyphs;
  while (!text.empty() && glyphs.size() < longest_text) {
    const char32_t character = pop_code_point(text).value_or(U'\uFFFD');
    const bool cut = !text.empty() && glyphs.size() + 1 == longest_text;
    glyphs.push_back(font.draw(font.glyph_for(cut ? U'\u2026' : std::max(character, U' ')), size));
  }
  return glyphs;
}

/// What is already on the picture.
struct Layout {
  std::vector<Rectangle> plates;
  std::vector<Rectangle> pointers;  ///< Dots, and lines as rows of dots.

  static std::vector<Rectangle> pointer_between(Vec2 pixel, const Rectangle& plate) {
    const Vec2 along = plate.nearest(pixel) - pixel;
    const auto steps = static_cast<int>(length(along) / 4) + 1;
    std::vector<Rectangle> dots;
    for (int step = 0; step < steps; ++step) {
      const Vec2 point = pixel + along * (static_cast<float>(step) / static_cast<float>(steps));
      dots.push_back(Rectangle{point, point}.grown(2));
    }
    return dots;
  }

  /// A line that passed under a plate would seem to come from it.
  [[nodiscard]] bool has_room(Vec2 pixel, const Rectangle& plate) const {
    const auto under_a_plate = [&](const Rectangle& area) { return area.overlaps_any(plates); };
    return !under_a_plate(plate.grown(2)) && !plate.overlaps_any(pointers) &&
           std::ranges::none_of(pointer_between(pixel, plate), under_a_plate);
  }
};

/// The nearest free place around `pixel`, and of places equally near, the one above it.
std::optional<Rectangle> find_room(Vec2 pixel, Vec2 extent, const Image& image,
                                   const Layout& layout) {
  static constexpr Vec2 directions[] = {{0, -1}, {0, 1},   {1, 0}, {-1, 0},
                                        {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
  const Vec2 room =
      Vec2{static_cast<float>(image.width), static_cast<float>(image.height)} - extent;
  if (room.x < 0 || room.y < 0) {
    return {};
  }
  for (const float lines : {0.45F, 1.0F, 1.6F, 2.3F, 3.2F}) {
    const Vec2 reach = extent * 0.5F + Vec2{extent.y, extent.y} * lines;
    for (const Vec2 direction : directions) {
      const Vec2 wanted =
          pixel + Vec2{direction.x * reach.x, direction.y * reach.y} - extent * 0.5F;
      const Vec2 low = Rectangle{{}, room}.nearest({std::round(wanted.x), std::round(wanted.y)});
      const Rectangle area{low, low + extent};
      if (layout.has_room(pixel, area)) {
        return area;
      }
    }
  }
  return {};
}

}  // namespace

Result<std::vector<std::size_t>> draw_labels(Image& image, std::span<const Label> labels) {
  detail::Font font;
  const float size = std::round(std::clamp(static_cast<float>(image.height) / 50, 12.0F, 48.0F));
  Layout layout;
  for (const Label& label : labels) {
    layout.pointers.push_back(Rectangle{label.pixel, label.pixel}.grown(size / 3));
  }

  std::vector<Plate> plates;
  std::vector<std::size_t> drawn;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    auto glyphs = draw_glyphs(font, labels[i].text, std::floor(size));
    float width = size * 0.7F;
    for (const detail::GlyphImage& glyph : glyphs) {
      width += glyph.advance;
    }
    const Vec2 extent{std::round(width), std::round(size * 1.4F)};
    if (const std::optional<Rectangle> area = find_room(labels[i].pixel, extent, image, layout)) {
      layout.plates.push_back(*area);
      layout.pointers.append_range(Layout::pointer_between(labels[i].pixel, *area));
      plates.push_back({labels[i].pixel, *area, std::move(glyphs)});
      drawn.push_back(i);
    }
  }

  for (const Plate& plate : plates) {
    paint_pointer(image, plate, size);
  }
  for (const Plate& plate : plates) {
    paint_plate(image, plate, size);
  }
  return drawn;
}

}  // namespace orrery
