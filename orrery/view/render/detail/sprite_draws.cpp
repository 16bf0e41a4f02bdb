#include <orrery/view/render/detail/sprite_draws.hpp>

namespace orrery::detail {
namespace {

constexpr std::array<std::string_view, 8> image_inputs{"image_0", "image_1", "image_2", "image_3",
                                                       "image_4", "image_5", "image_6", "image_7"};
/// They fit in the smallest buffer that a GPU may offer.
constexpr std::size_t most_quads = 1'900'000;

}  // namespace

Result<> SpriteDraws::record(Frame& frame, rhi::Pass& pass, Features features, Raster raster,
                             Uniform view) const {
  raster.vertices = Vertices::sprites;
  raster.blend = rhi::Blend::over;
  for (const Batch& batch : batches) {
    Inputs inputs{{"view", view}};
    for (std::size_t slot = 0; slot < image_inputs.size(); ++slot) {
      inputs.push_back({image_inputs[slot], batch.images[slot]});
    }
    ORRERY_TRY_ASSIGN(rhi::Draw draw, frame.draw({{"sprite.wgsl", features}, raster}, inputs, 6));
    draw.streams = {quads};
    draw.first_instance = batch.first;
    draw.instance_count = batch.count;
    pass.draws.push_back(draw);
  }
  return {};
}

void SpriteDrawer::want_images(const Extract& extract, const Assets& assets) {
  list_.follow(extract.ticks.current(), assets);
  for (const std::uint32_t number : list_.wanted_images()) {
    stream_.want(assets, {list_.atlases().image(number).path, TextureStream::Use::color});
  }
}

void SpriteDrawer::find_images() {
  slots_.assign(list_.atlases().image_count(), {});
  for (const std::uint32_t number : list_.wanted_images()) {
    SpriteImage& image = list_.atlases().image(number);
    const TextureStream::Found found = stream_.find({image.path, TextureStream::Use::color});
    image.size = {static_cast<float>(found.size.width), static_cast<float>(found.size.height)};
    image.failed = found.failed;
    slots_[number] = {found.texture, std::max(found.levels, 1U) - 1};
  }
}

void SpriteDrawer::warn() {
  for (const auto& [source, atlas] : list_.atlases().all()) {
    if (const std::int64_t frame = atlas.lacking.exchange(-1); frame >= 0) {
      warnings_.once(fail("out_of_range", "{} has no frame {} inside its image", source, frame)
                         .hint("Frames count from 0. Check the sheet's cell, and any region.")
                         .error(),
                     source);
    }
  }
}

Result<SpriteDraws> SpriteDrawer::list(rhi::Device& device, StreamBuffer& buffer,
                                       const SpriteView& view, rhi::Texture blank) {
  SpriteDraws draws;
  quads_.clear();
  if (list_.empty()) {
    return draws;
  }
  find_images();
  list_.build(view);
  warn();
  if (list_.quad_count() > most_quads) {
    warnings_.once(fail("too_large",
                        "more than {} sprites and tiles are in view, so the nearest are left out",
                        most_quads)
                       .hint("Show less of the world at once.")
                       .error());
  }
  quads_.reserve(std::min(list_.quad_count(), most_quads));
  std::uint32_t bound = 0;
  list_.each([&](Entity, std::span<const GpuSprite> run) {
    for (const GpuSprite& quad : run.first(std::min(run.size(), most_quads - quads_.size()))) {
      Slot& slot = slots_[quad.image()];
      const bool is_image = quad.image() >= Cutout::first_image;
      if (draws.batches.empty() ||
          (is_image && slot.batch != draws.batches.size() && bound == image_inputs.size())) {
        draws.batches.push_back({.first = count()});
        draws.batches.back().images.fill(blank);
        bound = 0;
      }
      if (std::exchange(slot.batch, draws.batches.size()) != draws.batches.size()) {
        if (is_image) {
          draws.batches.back().images[bound] = slot.texture;
        }
        slot.paint = is_image ? bound++ | slot.last_level << 4
                              : static_cast<std::uint32_t>(image_inputs.size()) + quad.image();
      }
      quads_.emplace_back(quad).paint |= slot.paint;
      ++draws.batches.back().count;
    }
  });
  ORRERY_TRY_ASSIGN(draws.quads, buffer.upload<GpuSprite>(device, quads_));
  return draws;
}

}  // namespace orrery::detail
