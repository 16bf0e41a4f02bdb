#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/particles/particle_draws.hpp>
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
    std::optional<std::uint32_t> cloud;  ///< If it has one, it is that of `clouds`, and no quads.
  };

  /// `features` and `raster` are about the pass's targets.
  Result<> record(Frame& frame, rhi::Pass& pass, Features features, Raster raster,
                  Uniform view) const;

  rhi::Buffer quads;
  rhi::Buffer corners;
  std::vector<Batch> batches;
  std::vector<ParticleDraw> clouds;
};

/// Draws sprites, tile maps, and the particles that have a layer. For each frame: want_images()
/// before the stream is updated, and then list() for each view.
class SpriteDrawer {
 public:
  SpriteDrawer(TextureStream& stream, Warnings& warnings) : stream_(stream), warnings_(warnings) {}

  /// `may_use_srgb` says that all else in the frame can be drawn as encoding.wgsl describes.
  void want_images(const Extract& extract, const Assets& assets, bool may_use_srgb);
  [[nodiscard]] bool uses_srgb() const { return use_ == TextureStream::Use::data; }

  /// `blank` is bound where a batch has no image.
  Result<SpriteDraws> list(rhi::Device& device, StreamBuffer& buffer, const SpriteView& view,
                           rhi::Texture blank);
  /// How many quads the last list had.
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  struct Slot {
    rhi::Texture texture;
    std::uint32_t levels = 0;  ///< As in GpuSprite::paint.
  };

  /// A part of the order, on its way to the GPU.
  struct Parcel {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::vector<GpuSprite> quads;
    std::vector<SpriteDraws::Batch> batches;
    Result<> sent;
  };

  void find_images();
  void warn();
  /// Gives their draws, and leaves their places in the order in `cloud_runs_`.
  Result<std::vector<ParticleDraw>> list_clouds(rhi::Device& device, const SpriteView& view,
                                                rhi::Texture blank);
  void pack(Parcel& parcel, const SpriteOrder::Part& part, rhi::Texture blank) const;

  TextureStream& stream_;
  Warnings& warnings_;
  TextureStream::Use use_ = TextureStream::Use::color;
  SpriteList list_;
  std::vector<Slot> slots_;  ///< By Cutout::image.
  std::vector<Parcel> parcels_;
  std::uint32_t count_ = 0;
  rhi::Owned<rhi::Buffer> corners_;
  ParticleKit particle_kit_;
  std::vector<Cloud> clouds_;
  SpritePile cloud_runs_;
};

}  // namespace orrery::detail
