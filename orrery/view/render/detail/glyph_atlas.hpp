#pragma once

#include <orrery/view/render/detail/font.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/view/ui/drawing.hpp>

#include <map>

namespace orrery::detail {

struct Glyph {
  ui::Area area;    ///< In pixels. Empty for a glyph that is blank, or did not fit.
  ui::Area region;  ///< Of the atlas, as fractions.
};

/// A texture that glyphs are packed into, in rows, as they are needed.
class GlyphAtlas {
 public:
  static Result<GlyphAtlas> create(rhi::Device& device);

  /// For a pen at `pen`. Sizes are kept to a quarter of a pixel, and places to a third.
  Result<Glyph> find(const Typeface& face, std::uint32_t id, float size, Vec2 pen, bool halo);
  [[nodiscard]] rhi::Texture texture() const { return *texture_; }

  /// Whether a glyph did not fit. `clear` then makes room, and forgets every glyph found so far.
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  void clear();

 private:
  /// A face, a glyph, its size in quarters, its shift in thirds, and whether it has a halo.
  using Key = std::tuple<const Typeface*, std::uint32_t, int, int, bool>;

  GlyphAtlas(rhi::Device& device, rhi::Owned<rhi::Texture> texture)
      : device_(&device), texture_(std::move(texture)) {}

  Result<Glyph> add(const Key& key);
  rhi::TextureRegion allocate(rhi::Size size);

  rhi::Device* device_;
  rhi::Owned<rhi::Texture> texture_;
  std::map<const Typeface*, Font> fonts_;
  std::map<Key, Glyph> glyphs_;  ///< For a pen at the origin.
  rhi::TextureRegion row_;       ///< The used part of the row that is being filled.
  bool overflowed_ = false;
};

}  // namespace orrery::detail
