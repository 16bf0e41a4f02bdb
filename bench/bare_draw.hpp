#pragma once

#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::bench {

struct BareCube {
  Vec3 position;
  Vec3 color;
};

/// The least that draws cubes: one pass with one instanced draw, a position and a colour for each,
/// and Lambert shading. The RHI hands it to wgpu as it is.
class BareDraw {
 public:
  explicit BareDraw(rhi::Device& device) : device_(device) {}

  Result<> prepare(std::span<const BareCube> cubes, const Viewpoint& viewpoint);
  /// Gives the milliseconds until the GPU has finished.
  Result<double> draw();

 private:
  template <class T>
  Result<rhi::Buffer> upload(rhi::BufferUsage usage, std::span<const T> items);

  rhi::Device& device_;
  std::vector<rhi::Owned<rhi::Buffer>> buffers_;
  rhi::Owned<rhi::Texture> color_;
  rhi::Owned<rhi::Texture> depth_;
  rhi::Owned<rhi::Shader> shader_;
  rhi::Owned<rhi::Layout> layout_;
  rhi::Owned<rhi::Bindings> bindings_;
  rhi::Owned<rhi::Pipeline> pipeline_;
  rhi::Pass pass_;
};

}  // namespace orrery::bench
