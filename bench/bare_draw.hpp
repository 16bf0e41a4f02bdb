#pragma once

#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::bench {

struct BareCube {
  alignas(16) Vec3 position;
  alignas(16) Vec3 color;
};

/// The least that draws cubes: one pass with one instanced draw, a position and a colour for each,
/// and Lambert shading. The RHI hands it to wgpu as it is.
class BareDraw {
 public:
  /// How the vertex shader gets its cube. Which is faster depends on the GPU.
  enum class Feed : std::uint8_t { streamed, fetched };

  BareDraw(rhi::Device& device, Feed feed) : device_(device), feed_(feed) {}

  Result<> prepare(std::span<const BareCube> cubes, const Viewpoint& viewpoint);
  /// Gives the milliseconds until the GPU has finished.
  Result<double> draw();

 private:
  template <class T>
  Result<rhi::Buffer> upload(rhi::BufferUsage usage, std::span<const T> items);

  rhi::Device& device_;
  Feed feed_;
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
