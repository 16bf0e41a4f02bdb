#include <orrery/view/render/detail/color.hpp>
#include <orrery/view/render/detail/text_layout.hpp>

#include <utility>

namespace orrery::detail {

namespace {

constexpr float largest_size = 400;

struct PlacedGlyph {
  Glyph glyph;
  Vec2 pen;
};

/// Appends a line whose baseline starts, is centred or ends at `anchor`.
Result<> place_line(std::vector<PlacedGlyph>& placed, std::string_view line, int size, Vec2 anchor,
                    Align align, GlyphAtlas& atlas) {
  const std::size_t first = placed.size();
  float width = 0;
  while (!line.empty()) {
    const char32_t character = pop_code_point(line).value_or(U'\uFFFD');
    if (character == U'\t') {
      const auto stop = static_cast<float>(2 * size);
      width = (std::floor(width / stop) + 1) * stop;
    } else if (character != U'\r') {
      ORRERY_TRY_ASSIGN(const Glyph glyph, atlas.find(character, size));
      placed.push_back({glyph, {width, anchor.y}});
      width += glyph.advance;
    }
  }
  const float start =
      std::round(anchor.x - width * static_cast<float>(std::to_underlying(align)) / 2);
  for (PlacedGlyph& each : std::span(placed).subspan(first)) {
    each.pen.x += start;
  }
  return {};
}

Result<std::vector<PlacedGlyph>> place_text(const Text& text, Vec2 picture, int size,
                                            GlyphAtlas& atlas) {
  std::string_view rest = text.text.view();
  const float step = std::round(Font::line_height * static_cast<float>(size));
  const float height = step * static_cast<float>(std::ranges::count(rest, '\n') + 1);
  Vec2 anchor = Vec2{text.anchor.x * picture.x, text.anchor.y * picture.y} +
                text.offset * (picture.y / text_reference_height);
  anchor.y = std::round(anchor.y + Font::ascent * static_cast<float>(size) -
                        height * static_cast<float>(std::to_underlying(text.vertical_align)) / 2);

  std::vector<PlacedGlyph> placed;
  // NOLINTNEXTLINE(bugprone-float-loop-counter): the text ends it.
  for (; !rest.empty() && anchor.y < picture.y + step; anchor.y += step) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (anchor.y > -step) {
      ORRERY_TRY(place_line(placed, line, size, anchor, text.align, atlas));
    }
  }
  return placed;
}

void append_quads(std::vector<GpuQuad>& quads, std::span<const PlacedGlyph> placed, Vec2 picture,
                  Vec2 shift, Color color, Vec2 channel) {
  for (const auto& [glyph, pen] : placed) {
    const Vec2 size{static_cast<float>(glyph.region.size.width),
                    static_cast<float>(glyph.region.size.height)};
    const Vec2 texel{static_cast<float>(glyph.region.x), static_cast<float>(glyph.region.y)};
    const Vec2 low = shift + Vec2{std::round(pen.x) + static_cast<float>(glyph.left),
                                  pen.y + static_cast<float>(glyph.top)};
    const Vec2 high = low + size;
    if (size.x > 0 && high.x > 0 && low.x < picture.x) {
      quads.push_back({{2 * low.x / picture.x - 1, 1 - 2 * low.y / picture.y,
                        2 * high.x / picture.x - 1, 1 - 2 * high.y / picture.y},
                       {texel.x, texel.y, texel.x + size.x, texel.y + size.y},
                       color,
                       channel});
    }
  }
}

Result<std::vector<GpuQuad>> try_lay_out(std::span<const Text> texts, Vec2 picture,
                                         GlyphAtlas& atlas) {
  std::vector<GpuQuad> quads;
  for (const Text& text : texts) {
    const float size =
        std::min(std::round(text.size * picture.y / text_reference_height), largest_size);
    if (!(size >= 1)) {
      continue;
    }
    ORRERY_TRY_ASSIGN(const auto placed, place_text(text, picture, static_cast<int>(size), atlas));
    const Color color{encode_srgb(text.color.r), encode_srgb(text.color.g),
                      encode_srgb(text.color.b), std::clamp(text.color.a, 0.0F, 1.0F)};
    if (text.shadow) {
      // Dark text gets a pale halo instead.
      const float shade = color.r + color.g + color.b < 0.9F ? 1 : 0;
      append_quads(quads, placed, picture, {0, std::round(size / 24)},
                   {shade, shade, shade, 0.7F * color.a}, {0, 1});
    }
    append_quads(quads, placed, picture, {}, color, {1, 0});
  }
  return quads;
}

}  // namespace

Result<std::vector<GpuQuad>> lay_out(std::span<const Text> texts, rhi::Size picture,
                                     GlyphAtlas& atlas) {
  const Vec2 size{static_cast<float>(picture.width), static_cast<float>(picture.height)};
  Result<std::vector<GpuQuad>> quads = try_lay_out(texts, size, atlas);
  if (quads && atlas.overflowed()) {
    // Earlier frames have filled it with glyphs that this one may not need.
    atlas.clear();
    return try_lay_out(texts, size, atlas);
  }
  return quads;
}

}  // namespace orrery::detail
