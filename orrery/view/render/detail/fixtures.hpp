#pragma once

#include <orrery/view/render/detail/frame.hpp>

namespace orrery::detail {

/// Samplers that every frame needs, and blanks to bind where a frame has nothing.
struct Fixtures {
  static Result<Fixtures> create(rhi::Device& device);

  rhi::Owned<rhi::Sampler> smooth_sampler;
  rhi::Owned<rhi::Sampler> sky_sampler;
  rhi::Owned<rhi::Sampler> shadow_sampler;
  rhi::Owned<rhi::Texture> no_texture;
  rhi::Owned<rhi::Texture> no_shadows;
  rhi::Owned<rhi::Buffer> no_storage;  ///< Null without compute.
};

/// A texture that lasts from frame to frame, for as long as its descriptor holds.
class KeptTexture {
 public:
  /// True if it had to be made, and so holds nothing.
  Result<bool> fit(rhi::Device& device, const rhi::TextureDescriptor& descriptor);
  [[nodiscard]] rhi::Texture texture() const { return *texture_; }
  Resource import_into(Frame& frame) const { return frame.import(*texture_, descriptor_); }

 private:
  rhi::TextureDescriptor descriptor_;
  rhi::Owned<rhi::Texture> texture_;
};

}  // namespace orrery::detail
