#include <orrery/view/render/detail/glyph_atlas.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {
constexpr std::uint32_t atlas_size = 2048;
}

Result<GlyphAtlas> GlyphAtlas::create(rhi::Device& device) {
  ORRERY_TRY_ASSIGN(Font font, Font::open());
  ORRERY_TRY_ASSIGN(auto texture, device.create_texture({.label = "glyphs",
                                                         .format = rhi::Format::rg8,
                                                         .size = {atlas_size, atlas_size}}));
  return GlyphAtlas(device, std::move(font), std::move(texture));
}

Result<Glyph> GlyphAtlas::find(char32_t character, int size) {
  const std::pair key(font_.glyph_for(character), size);
  if (const auto kept = glyphs_.find(key); kept != glyphs_.end()) {
    return kept->second;
  }
  const GlyphImage image = font_.draw(key.first, size);
  const Glyph glyph{image.left, image.top, image.advance,
                    allocate({static_cast<std::uint32_t>(image.width),
                              static_cast<std::uint32_t>(image.height)})};
  if (glyph.region.size.width > 0) {
    ORRERY_TRY(device_->write(*texture_, glyph.region, std::as_bytes(std::span(image.pixels))));
  }
  return glyphs_[key] = glyph;
}

void GlyphAtlas::clear() {
  glyphs_.clear();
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
