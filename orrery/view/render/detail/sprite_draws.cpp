#include <orrery/view/render/detail/sprite_draws.hpp>

namespace orrery::detail {
namespace {

constexpr std::array<std::string_view, 8> image_inputs{"image_0", "image_1", "image_2", "image_3",
                                                       "image_4", "image_5", "image_6", "image_7"};
/// They fit in the smallest buffer that a GPU may offer.
constexpr std::uint32_t most_quads = 1'900'000;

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
    draw.indices = corners;
    draw.first_instance = batch.first;
    draw.instance_count = batch.count;
    pass.draws.push_back(draw);
  }
  return {};
}

void SpriteDrawer::want_images(const Extract& extract, const Assets& assets, bool may_use_srgb) {
  list_.follow(extract.ticks.current(), assets);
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

std::vector<SpriteDraws::Batch> SpriteDrawer::batch(rhi::Texture blank) {
  std::vector<SpriteDraws::Batch> batches;
  std::uint32_t bound = 0;
  copies_.clear();
  list_.each([&](const SpriteList::Run& run) {
    Slot& slot = slots_[run.image];
    if (batches.empty() || slot.batch != batches.size()) {
      const bool is_image = run.image >= Cutout::first_image;
      if (batches.empty() || (is_image && bound == image_inputs.size())) {
        batches.emplace_back(SpriteDraws::Batch{.first = count_}).images.fill(blank);
        bound = 0;
      }
      slot.batch = batches.size();
      slot.paint = static_cast<std::uint32_t>(image_inputs.size()) + run.image;
      if (is_image) {
        batches.back().images[bound] = slot.texture;
        slot.paint = bound++ | slot.levels;
      }
    }
    copies_.push_back({run.quads, count_, slot.paint});
    const std::uint32_t count = std::min(run.count, most_quads - count_);
    batches.back().count += count;
    count_ += count;
  });
  copies_.push_back({nullptr, count_, 0});
  return batches;
}

Result<> SpriteDrawer::send(rhi::Device& device, rhi::Buffer buffer) {
  constexpr std::size_t runs_a_task = 8192;
  quads_.resize(std::max<std::size_t>(quads_.size(), count_));
  const std::size_t runs = copies_.size() - 1;
  std::vector<Result<>> outcomes((runs + runs_a_task - 1) / runs_a_task);
  const auto send_part = [&](std::size_t task) {
    const std::size_t begin = task * runs_a_task;
    const std::size_t end = std::min(begin + runs_a_task, runs);
    for (std::size_t index = begin; index < end; ++index) {
      const auto& [quads, first, paint] = copies_[index];
      for (std::uint32_t at = first; at < copies_[index + 1].first; ++at) {
        quads_[at] = quads[at - first];
        quads_[at].paint |= paint;
      }
    }
    const std::size_t first = copies_[begin].first;
    outcomes[task] =
        device.write(buffer, first * sizeof(GpuSprite),
                     std::as_bytes(std::span(quads_).subspan(first, copies_[end].first - first)));
  };
  // A GL context serves one thread at a time.
  list_.in_parallel(outcomes.size(), device.adapter().api == rhi::Api::gl ? outcomes.size() : 1,
                    send_part);
  const auto failed = std::ranges::find(outcomes, false, &Result<>::has_value);
  return failed != outcomes.end() ? *failed : Result<>();
}

Result<SpriteDraws> SpriteDrawer::list(rhi::Device& device, StreamBuffer& buffer,
                                       const SpriteView& view, rhi::Texture blank) {
  count_ = 0;
  if (list_.empty()) {
    return SpriteDraws();
  }
  if (!corners_) {
    static constexpr std::array<std::uint32_t, 6> corners{0, 1, 2, 2, 1, 3};
    ORRERY_TRY_ASSIGN(corners_,
                      device.create_buffer({"corners", rhi::BufferUsage::index, sizeof corners}));
    ORRERY_TRY(device.write(*corners_, 0, std::as_bytes(std::span(corners))));
  }
  find_images();
  list_.build(view);
  SpriteDraws draws{.corners = *corners_, .batches = batch(blank)};
  warn();
  ORRERY_TRY_ASSIGN(draws.quads, buffer.reserve(device, count_ * sizeof(GpuSprite)));
  ORRERY_TRY(send(device, draws.quads));
  return draws;
}

}  // namespace orrery::detail
