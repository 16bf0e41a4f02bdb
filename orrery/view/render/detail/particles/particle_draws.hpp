#pragma once

#include <orrery/view/render/detail/particles/clouds.hpp>
#include <orrery/view/render/detail/table.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>
#include <orrery/view/render/detail/views.hpp>

#include <deque>

namespace orrery {
class Scheduler;
}

namespace orrery::detail {

/// particle.wgsl
struct GpuParticleDrawing {
  static constexpr std::uint32_t unsorted = UINT32_MAX;

  std::uint32_t first_point = 0;
  std::uint32_t points = 1;
  std::uint32_t count = 0;
  std::uint32_t first_entry = unsorted;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  float softness = 0;
  std::uint32_t lit = 0;
};

/// The draw of one cloud, less what depends on the pass.
struct ParticleDraw {
  /// `shared` has the view, and whatever else `features` call for.
  Result<> record(Frame& frame, rhi::Pass& pass, Features features, const Raster& raster,
                  const Inputs& shared) const;

  GpuParticleDrawing drawing;
  Inputs inputs;
  rhi::Buffer corners;
};

/// What draws of particles need on the GPU. It holds nothing until there is one.
class ParticleKit {
 public:
  /// Starts a frame, which will draw some of these.
  void want(std::span<const Cloud> clouds, const Assets& assets, TextureStream& stream);

  /// Those to draw, from far to near, within max_particles. One whose image is on its way is left
  /// out. With no `cull`, those out of view are not.
  [[nodiscard]] static std::vector<const Cloud*> choose(std::span<const Cloud> clouds,
                                                        const GpuView& view, bool cull,
                                                        const TextureStream& stream,
                                                        Warnings& warnings);

  /// It lacks the inputs "drawing" and "quads".
  Result<ParticleDraw> start(rhi::Device& device, const Cloud& cloud, const TextureStream& stream,
                             rhi::Texture blank);
  /// A whole one, whose quads the processor works out now.
  Result<ParticleDraw> make(rhi::Device& device, const Cloud& cloud, const TextureStream& stream,
                            rhi::Texture blank, const GpuView& view, Scheduler* scheduler);

 private:
  struct Upload {
    GpuTable quads{"particles"};
    StreamBuffer drawing{"particle drawing", rhi::BufferUsage::uniform};
  };

  rhi::Owned<rhi::Buffer> corners_;
  std::array<rhi::Owned<rhi::Sampler>, 2> samplers_;  ///< By ParticleFile::smooth.
  std::deque<Upload> uploads_;
  std::size_t used_ = 0;  ///< Of those, in this frame.
};

}  // namespace orrery::detail
