#include <orrery/view/render/detail/fixtures.hpp>

namespace orrery::detail {

Result<Fixtures> Fixtures::create(rhi::Device& device) {
  Fixtures made;
  ORRERY_TRY_ASSIGN(made.smooth_sampler, device.create_sampler({"smooth"}));
  ORRERY_TRY_ASSIGN(made.sky_sampler,
                    device.create_sampler({.label = "sky", .wrap_u = rhi::Wrap::repeat}));
  ORRERY_TRY_ASSIGN(
      made.shadow_sampler,
      device.create_sampler({.label = "shadow", .compare = rhi::Compare::greater_equal}));
  ORRERY_TRY_ASSIGN(made.no_texture, device.create_texture({.label = "none", .size = {1, 1}}));
  ORRERY_TRY_ASSIGN(
      made.no_shadows,
      device.create_texture({"none", rhi::TextureUsage::target, rhi::Format::depth16, {1, 1}}));
  if (device.adapter().compute) {
    ORRERY_TRY_ASSIGN(made.no_storage,
                      device.create_buffer({"none", rhi::BufferUsage::storage, 64}));
  }
  return made;
}

Result<bool> KeptTexture::fit(rhi::Device& device, const rhi::TextureDescriptor& descriptor) {
  if (texture_ && descriptor == descriptor_) {
    return false;
  }
  texture_ = {};
  descriptor_ = descriptor;
  ORRERY_TRY_ASSIGN(texture_, device.create_texture(descriptor));
  return true;
}

}  // namespace orrery::detail
