#include <orrery/view/render/detail/sprite_draws.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::array<std::string_view, 8> image_inputs{"image_0", "image_1", "image_2", "image_3",
                                                       "image_4", "image_5", "image_6", "image_7"};
/// They fit in the smallest buffer that a GPU may offer.
constexpr std::uint32_t most_quads = 1'900'000;
/// A run's image from here up is the number of a cloud of particles.
constexpr std::uint32_t first_cloud = 1U << 31;

}  // namespace

Result<> SpriteDraws::record(Frame& frame, rhi::Pass& pass, Features features, Raster raster,
                             Uniform view) const {
  raster.blend = rhi::Blend::over;
  const Raster for_clouds = raster;
  raster.vertices = Vertices::sprites;
  for (const Batch& batch : batches) {
    Inputs inputs{{"view", view}};
    if (batch.cloud) {
      ORRERY_TRY(clouds[*batch.cloud].record(frame, pass, features.with(Feature::unlit), for_clouds,
                                             inputs));
      continue;
    }
    for (std::size_t slot = 0; slot < image_inputs.size(); ++slot) {
      inputs.push_back({image_inputs[slot], batch.images[slot]});
    }
    ORRERY_TRY_ASSIGN(rhi::Draw draw, frame.draw({{"sprite.wgsl", features}, raster}, inputs, 6));
    draw.streams = {quads};
    draw.indices = corners;
    draw.first_instance = batch.first;
    draw.instance_count = batch.count;
    pass.draws.push_back(draw);
  }
  return {};
}

void SpriteDrawer::want_images(const Extract& extract, const Assets& assets, bool may_use_srgb) {
  list_.follow(extract.ticks.current(), assets);
  clouds_ = gather_clouds(extract, assets, CloudChoice::layered, warnings_);
  particle_kit_.want(clouds_, assets, stream_);
  use_ = may_use_srgb && !list_.empty() ? TextureStream::Use::data : TextureStream::Use::color;
  for (const std::uint32_t number : list_.wanted_images()) {
    stream_.want(assets, {list_.atlases().image(number).path, use_});
  }
}

void SpriteDrawer::find_images() {
  slots_.assign(list_.atlases().image_count(), {});
  for (const std::uint32_t number : list_.wanted_images()) {
    SpriteImage& image = list_.atlases().image(number);
    const TextureStream::Found found = stream_.find({image.path, use_});
    image.size = {static_cast<float>(found.size.width), static_cast<float>(found.size.height)};
    image.failed = found.failed;
    slots_[number] = {found.texture,
                      (found.last_level - found.first_level) << 4 | found.first_level << 8};
  }
}

void SpriteDrawer::warn() {
  if (count_ == most_quads) {
    warnings_.once(fail("too_large",
                        "{} sprites and tiles are in view, and any nearer are left out", most_quads)
                       .hint("Show less of the world at once.")
                       .error());
  }
  for (const auto& [source, atlas] : list_.atlases().all()) {
    if (const std::int64_t frame = atlas.lacking.exchange(-1); frame >= 0) {
      warnings_.once(fail("out_of_range", "{} has no frame {} inside its image", source, frame)
                         .hint("Frames count from 0. Check the sheet's cell, and any region.")
                         .error(),
                     source);
    }
  }
}

void SpriteDrawer::pack(Parcel& parcel, const SpriteOrder::Part& part, rhi::Texture blank) const {
  struct Bound {
    std::size_t batch = 0;  ///< One more than the last that the image was in.
    std::uint32_t paint = 0;
  };
  std::vector<Bound> images(slots_.size());
  std::vector<SpriteDraws::Batch> batches;
  parcel.quads.resize(parcel.count);
  GpuSprite* const quads = parcel.quads.data();
  std::uint32_t packed = 0;
  std::uint32_t slots_taken = 0;
  part.each([&](const SpriteRun& run) {
    if (run.image >= first_cloud) {
      batches.push_back({.cloud = run.image - first_cloud});
      return;
    }
    Bound& bound = images[run.image];
    if (batches.empty() || bound.batch != batches.size()) {
      const bool is_image = run.image >= Cutout::first_image;
      if (batches.empty() || batches.back().cloud ||
          (is_image && slots_taken == image_inputs.size())) {
        batches.emplace_back(SpriteDraws::Batch{.first = parcel.first + packed}).images.fill(blank);
        slots_taken = 0;
      }
      bound = {batches.size(), static_cast<std::uint32_t>(image_inputs.size()) + run.image};
      if (is_image) {
        batches.back().images[slots_taken] = slots_[run.image].texture;
        bound.paint = slots_taken++ | slots_[run.image].levels;
      }
    }
    const std::uint32_t count = std::min(run.count, parcel.count - packed);
    for (const GpuSprite& quad : std::span(run.quads, count)) {
      quads[packed] = quad;
      quads[packed++].paint = quad.paint | bound.paint;
    }
    batches.back().count += count;
  });
  parcel.batches = std::move(batches);
}

Result<std::vector<ParticleDraw>> SpriteDrawer::list_clouds(rhi::Device& device,
                                                            const SpriteView& view,
                                                            rhi::Texture blank) {
  const GpuView camera = camera_view(view.viewpoint, view.size);
  std::vector<ParticleDraw> draws;
  cloud_runs_.runs.clear();
  for (const Cloud* cloud : ParticleKit::choose(clouds_, camera, view.cull, stream_, warnings_)) {
    cloud_runs_.runs.push_back(
        {sprite_key(cloud->entity, cloud->emitter.layer.value_or(0), cloud->emitter.order,
                    math::abs(camera.eye.z - cloud->origin.z)),
         first_cloud + static_cast<std::uint32_t>(draws.size()), cloud->entity, nullptr, 0});
    ORRERY_TRY_ASSIGN(draws.emplace_back(), particle_kit_.make(device, *cloud, stream_, blank,
                                                               camera, list_.scheduler()));
  }
  return draws;
}

Result<SpriteDraws> SpriteDrawer::list(rhi::Device& device, StreamBuffer& buffer,
                                       const SpriteView& view, rhi::Texture blank) {
  count_ = 0;
  if (list_.empty() && clouds_.empty()) {
    return SpriteDraws();
  }
  if (!corners_) {
    static constexpr std::array<std::uint32_t, 6> corners{0, 1, 2, 2, 1, 3};
    ORRERY_TRY_ASSIGN(corners_,
                      device.create_buffer({"corners", rhi::BufferUsage::index, sizeof corners}));
    ORRERY_TRY(device.write(*corners_, 0, std::as_bytes(std::span(corners))));
  }
  find_images();
  SpriteDraws draws{.corners = *corners_};
  ORRERY_TRY_ASSIGN(draws.clouds, list_clouds(device, view, blank));
  list_.build(view, &cloud_runs_);
  const std::span<const SpriteOrder::Part> parts = list_.order().parts();
  parcels_.resize(parts.size());
  for (auto [parcel, part] : std::views::zip(parcels_, parts)) {
    parcel.first = count_;
    parcel.count =
        static_cast<std::uint32_t>(std::min<std::size_t>(part.quads, most_quads - count_));
    count_ += parcel.count;
  }
  warn();
  ORRERY_TRY_ASSIGN(draws.quads, buffer.reserve(device, count_ * sizeof(GpuSprite)));
  // A GL context serves one thread at a time.
  Scheduler* const scheduler = device.adapter().api != rhi::Api::gl ? list_.scheduler() : nullptr;
  each_index(scheduler, parts.size(), 1, [&](std::size_t index) {
    Parcel& parcel = parcels_[index];
    pack(parcel, parts[index], blank);
    parcel.sent = device.write(draws.quads, parcel.first * sizeof(GpuSprite),
                               std::as_bytes(std::span(parcel.quads)));
  });
  for (const Parcel& parcel : parcels_) {
    ORRERY_TRY(parcel.sent);
    draws.batches.append_range(parcel.batches);
  }
  return draws;
}

}  // namespace orrery::detail
