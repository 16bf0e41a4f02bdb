#pragma once

#include <orrery/view/render/detail/font.hpp>
#include <orrery/view/rhi/device.hpp>

#include <map>

namespace orrery::detail {

struct Glyph {
  int left = 0;  ///< As in GlyphImage.
  int top = 0;
  float advance = 0;
  rhi::TextureRegion region;  ///< Empty for a space, and for a glyph that did not fit.
};

/// A texture that glyphs are packed into, in rows, as they are needed.
class GlyphAtlas {
 public:
  static Result<GlyphAtlas> create(rhi::Device& device);

  Result<Glyph> find(char32_t character, int size);
  [[nodiscard]] rhi::Texture texture() const { return *texture_; }

  /// Whether a glyph did not fit. `clear` then makes room, and forgets every glyph found so far.
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  void clear();

 private:
  GlyphAtlas(rhi::Device& device, Font font, rhi::Owned<rhi::Texture> texture)
      : device_(&device), font_(std::move(font)), texture_(std::move(texture)) {}

  rhi::TextureRegion allocate(rhi::Size size);

  rhi::Device* device_;
  Font font_;
  rhi::Owned<rhi::Texture> texture_;
  std::map<std::pair<std::uint32_t, int>, Glyph> glyphs_;
  rhi::TextureRegion row_;  ///< The used part of the row that is being filled.
  bool overflowed_ = false;
};

}  // namespace orrery::detail
