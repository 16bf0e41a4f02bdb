#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/sprite_list.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>

namespace orrery::detail {

/// One view's quads on the GPU.
struct SpriteDraws {
  /// Quads in a row that have no more images between them than a draw can bind.
  struct Batch {
    std::array<rhi::Texture, 8> images;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// `features` and `raster` are about the pass's targets.
  Result<> record(Frame& frame, rhi::Pass& pass, Features features, Raster raster,
                  Uniform view) const;

  rhi::Buffer quads;
  std::vector<Batch> batches;
};

/// Draws sprites and tile maps. For each frame: want_images() before the stream is updated, and
/// then list() for each view.
class SpriteDrawer {
 public:
  SpriteDrawer(TextureStream& stream, Warnings& warnings) : stream_(stream), warnings_(warnings) {}

  void want_images(const Extract& extract, const Assets& assets);
  /// `blank` is bound where a batch has no image.
  Result<SpriteDraws> list(rhi::Device& device, StreamBuffer& buffer, const SpriteView& view,
                           rhi::Texture blank);
  /// Whether the world has none, in view or not.
  [[nodiscard]] bool empty() const { return list_.empty(); }
  /// How many quads the last list had.
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(quads_.size()); }

 private:
  struct Slot {
    rhi::Texture texture;
    std::uint32_t last_level = 0;
    std::size_t batch = 0;    ///< One more than the last that it was in,
    std::uint32_t paint = 0;  ///< and the low bits of GpuSprite::paint there.
  };

  void find_images();
  void warn();

  TextureStream& stream_;
  Warnings& warnings_;
  SpriteList list_;
  std::vector<Slot> slots_;  ///< By Cutout::image.
  std::vector<GpuSprite> quads_;
};

}  // namespace orrery::detail
