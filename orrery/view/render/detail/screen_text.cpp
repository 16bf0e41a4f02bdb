#include <orrery/view/render/detail/screen_text.hpp>

#include <cmath>
#include <utility>

namespace orrery::detail {
namespace {

void add_text(ui::Drawing& drawing, const Text& text, Vec2 picture, float size) {
  const ShapedText shaped(text.text.view());
  const std::vector<ShapedText::Line> lines = shaped.lines();
  const float step = std::round(ShapedText::line_height * size);
  const float height = step * static_cast<float>(lines.size());
  Vec2 anchor = Vec2{text.anchor.x * picture.x, text.anchor.y * picture.y} +
                text.offset * (picture.y / text_reference_height);
  anchor.y = std::round(anchor.y + ShapedText::ascent * size -
                        height * static_cast<float>(std::to_underlying(text.vertical_align)) / 2);
  const auto add_lines = [&](ui::Mark::Kind kind, Color color, float drop) {
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const float before =
          lines[index].width * size * static_cast<float>(std::to_underlying(text.align)) / 2;
      drawing.add_line(
          shaped, lines[index],
          {std::round(anchor.x - before), anchor.y + drop + step * static_cast<float>(index)},
          {.kind = kind, .clip = {{}, picture}, .color = color, .radius = size});
    }
  };
  if (text.shadow) {
    // Dark text gets a pale halo instead.
    const float shade = text.color.r + text.color.g + text.color.b < 0.25F ? 1 : 0;
    add_lines(ui::Mark::Kind::halo, {shade, shade, shade, (shade > 0 ? 0.6F : 0.9F) * text.color.a},
              std::round(size / 24));
  }
  add_lines(ui::Mark::Kind::glyph, text.color, 0);
}

}  // namespace

ui::Drawing draw_texts(std::span<const Text> texts, Vec2 picture) {
  ui::Drawing drawing{.sheets = {{}}};
  for (const Text& text : texts) {
    if (const float size = std::round(text.size * picture.y / text_reference_height); size >= 1) {
      add_text(drawing, text, picture, size);
    }
  }
  return drawing;
}

}  // namespace orrery::detail
