#include <orrery/view/render/detail/particles/particle_draws.hpp>
#include <orrery/view/render/detail/particles/particle_quads.hpp>

namespace orrery::detail {
namespace {

/// As in particle.wgsl. GPUs are slow at instances as small as one quad.
constexpr std::uint32_t quads_an_instance = 1024;

TextureStream::Key image_key(const Cloud& cloud) {
  return {std::string(cloud.file->texture.path.view()), TextureStream::Use::color};
}

/// Two triangles for each quad, and then the first of each alone.
Result<rhi::Owned<rhi::Buffer>> make_quad_corners(rhi::Device& device) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t quad = 0; quad < quads_an_instance; ++quad) {
    for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U}) {
      indices.push_back(4 * quad + corner);
    }
  }
  for (std::uint32_t corner = 0; corner < 3 * quads_an_instance; ++corner) {
    indices.push_back(4 * (corner / 3) + corner % 3);
  }
  const auto bytes = std::as_bytes(std::span(indices));
  ORRERY_TRY_ASSIGN(auto buffer, device.create_buffer(
                                     {"particle corners", rhi::BufferUsage::index, bytes.size()}));
  ORRERY_TRY(device.write(*buffer, 0, bytes));
  return buffer;
}

}  // namespace

Result<> ParticleDraw::record(Frame& frame, rhi::Pass& pass, Features features,
                              const Raster& raster, const Inputs& shared) const {
  Inputs all = inputs;
  all.append_range(shared);
  const bool dots = drawing.columns == 0 && drawing.points == 1;
  ORRERY_TRY_ASSIGN(
      rhi::Draw draw,
      frame.draw({{"particle.wgsl", features.with(Feature::trails, drawing.points > 1)}, raster},
                 all, (dots ? 3 : 6) * std::min(drawing.count, quads_an_instance)));
  draw.indices = corners;
  draw.first = dots ? 6 * quads_an_instance : 0;
  draw.instance_count = divide_up(drawing.count, quads_an_instance);
  pass.draws.push_back(draw);
  return {};
}

void ParticleKit::want(std::span<const Cloud> clouds, const Assets& assets, TextureStream& stream) {
  while (uploads_.size() > used_) {
    uploads_.pop_back();
  }
  used_ = 0;
  for (const Cloud& cloud : clouds) {
    if (!cloud.file->texture.path.empty()) {
      stream.want(assets, image_key(cloud));
    }
  }
}

std::vector<const Cloud*> ParticleKit::choose(std::span<const Cloud> clouds, const GpuView& view,
                                              bool cull, const TextureStream& stream,
                                              Warnings& warnings) {
  const auto surrounds = [](const Cloud& it) { return it.file->space == ParticleSpace::camera; };
  const Frustum frustum = cull ? Frustum(view, false) : Frustum();
  std::vector<const Cloud*> chosen;
  for (const Cloud& cloud : clouds) {
    const bool awaited = !cloud.file->texture.path.empty() &&
                         !stream.find(image_key(cloud)).texture &&
                         !stream.find(image_key(cloud)).failed;
    const float reach = cloud.reach();
    if (!awaited && (surrounds(cloud) || frustum.touches({cloud.origin, {reach, reach, reach}}))) {
      chosen.push_back(&cloud);
    }
  }
  std::ranges::stable_sort(chosen, {}, [&](const Cloud* cloud) {
    return std::pair(surrounds(*cloud) ? 0 : dot(view.eye - cloud->origin, view.forward),
                     cloud->emitter.order);
  });
  std::uint32_t points = 0;
  for (std::size_t kept = chosen.size(); kept > 0; --kept) {
    points += chosen[kept - 1]->count * chosen[kept - 1]->file->points();
    if (points > max_particles) {
      warnings.once(fail("too_large", "over {} particles are in view, so far emitters are left out",
                         max_particles)
                        .hint("Lower their rates, or their trail_segments.")
                        .error(),
                    "particles");
      chosen.erase(chosen.begin(), chosen.begin() + static_cast<std::ptrdiff_t>(kept));
      break;
    }
  }
  return chosen;
}

Result<ParticleDraw> ParticleKit::start(rhi::Device& device, const Cloud& cloud,
                                        const TextureStream& stream, rhi::Texture blank) {
  const ParticleFile& file = *cloud.file;
  if (!corners_) {
    ORRERY_TRY_ASSIGN(corners_, make_quad_corners(device));
  }
  rhi::Owned<rhi::Sampler>& sampler = samplers_[file.smooth ? 1 : 0];
  if (!sampler) {
    ORRERY_TRY_ASSIGN(sampler,
                      device.create_sampler(
                          {"particles", file.smooth ? rhi::Filter::linear : rhi::Filter::nearest}));
  }
  const rhi::Texture image =
      file.texture.path.empty() ? rhi::Texture() : stream.find(image_key(cloud)).texture;
  return ParticleDraw{{.points = file.points(),
                       .count = cloud.count * std::max(file.points() - 1, 1U),
                       .columns = image ? file.columns : 0,
                       .rows = file.rows,
                       .softness = file.softness * cloud.scale,
                       .lit = file.lit ? 1U : 0U},
                      {{"image", image ? image : blank}, {"image_sampler", *sampler}},
                      *corners_};
}

Result<ParticleDraw> ParticleKit::make(rhi::Device& device, const Cloud& cloud,
                                       const TextureStream& stream, rhi::Texture blank,
                                       const GpuView& view, Scheduler* scheduler) {
  ORRERY_TRY_ASSIGN(ParticleDraw draw, start(device, cloud, stream, blank));
  Upload& upload = used_ < uploads_.size() ? uploads_[used_] : uploads_.emplace_back();
  ++used_;
  const std::vector<GpuParticle> quads = make_particle_quads(cloud, view, scheduler);
  ORRERY_TRY(upload.quads.reserve(device, quads.size() * sizeof(GpuParticle), false));
  ORRERY_TRY(upload.quads.write<GpuParticle>(device, 0, quads));
  ORRERY_TRY_ASSIGN(const rhi::Buffer drawing,
                    upload.drawing.upload<GpuParticleDrawing>(device, {&draw.drawing, 1}));
  draw.inputs.push_back(upload.quads.as("quads"));
  draw.inputs.push_back({"drawing", drawing});
  return draw;
}

}  // namespace orrery::detail
