#include <orrery/view/render/detail/glyph_atlas.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {

namespace {
constexpr std::uint32_t atlas_size = 2048;
/// Larger text is stretched, so that a few letters cannot fill the atlas.
constexpr float largest_size = 256;
/// Above this, a third of a pixel cannot be seen.
constexpr float largest_shifted_size = 40;
}  // namespace

Result<GlyphAtlas> GlyphAtlas::create(rhi::Device& device) {
  ORRERY_TRY_ASSIGN(auto texture, device.create_texture({.label = "glyphs",
                                                         .format = rhi::Format::rg8,
                                                         .size = {atlas_size, atlas_size}}));
  return GlyphAtlas(device, std::move(texture));
}

Result<Glyph> GlyphAtlas::find(const Typeface& face, std::uint32_t id, float size, Vec2 pen,
                               bool halo) {
  const bool is_fine = size <= largest_shifted_size;
  const float drawn = is_fine ? std::round(size * 4) / 4 : std::min(std::round(size), largest_size);
  const float thirds = is_fine ? std::round(pen.x * 3) : std::round(pen.x) * 3;
  const Vec2 whole{std::floor(thirds / 3), std::round(pen.y)};
  const Key key(&face, id, static_cast<int>(drawn * 4), static_cast<int>(thirds - whole.x * 3),
                halo);
  auto kept = glyphs_.find(key);
  if (kept == glyphs_.end()) {
    ORRERY_TRY_ASSIGN(const Glyph added, add(key));
    kept = glyphs_.emplace(key, added).first;
  }
  const auto& [area, region] = kept->second;
  const float zoom = std::max(size / largest_size, 1.0F);
  return Glyph{{whole + area.low * zoom, whole + area.high * zoom}, region};
}

Result<Glyph> GlyphAtlas::add(const Key& key) {
  const auto& [face, id, quarters, thirds, halo] = key;
  auto font = fonts_.find(face);
  if (font == fonts_.end()) {
    font = fonts_.emplace(face, Font(face->shared_from_this())).first;
  }
  const GlyphImage image =
      font->second.draw(id, static_cast<float>(quarters) / 4, static_cast<float>(thirds) / 3, halo);
  const rhi::TextureRegion place =
      allocate({static_cast<std::uint32_t>(image.width), static_cast<std::uint32_t>(image.height)});
  if (place.size.width == 0) {
    return Glyph();
  }
  ORRERY_TRY(device_->write(*texture_, place, std::as_bytes(std::span(image.pixels))));
  const Vec2 size{static_cast<float>(image.width), static_cast<float>(image.height)};
  const Vec2 corner{static_cast<float>(image.left), static_cast<float>(image.top)};
  const Vec2 texel{static_cast<float>(place.x), static_cast<float>(place.y)};
  return Glyph{{corner, corner + size},
               {texel * (1.0F / atlas_size), (texel + size) * (1.0F / atlas_size)}};
}

void GlyphAtlas::clear() {
  glyphs_.clear();
  fonts_.clear();
  row_ = {};
  overflowed_ = false;
}

rhi::TextureRegion GlyphAtlas::allocate(rhi::Size size) {
  if (row_.size.width + size.width > atlas_size) {
    row_ = {.y = row_.y + row_.size.height};
  }
  if (row_.y + size.height > atlas_size) {
    overflowed_ = true;
    return {};
  }
  const rhi::TextureRegion region{.x = row_.size.width, .y = row_.y, .size = size};
  row_.size = {row_.size.width + size.width, std::max(row_.size.height, size.height)};
  return region;
}

}  // namespace orrery::detail
