#include <orrery/view/render/detail/effects/decals.hpp>
#include <orrery/view/render/detail/effects/ladder.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::uint32_t decal_image_side = 512;  // These two are as in decals.wgsl.
constexpr std::uint32_t decal_images_across = 4;
constexpr std::size_t most_decal_images = 32;
constexpr std::size_t most_decals_in_view = 1024;

}  // namespace

void Decals::want(std::span<const Placed<Decal>> decals, const Assets& assets,
                  TextureStream& stream, Warnings& warnings) {
  keys_.clear();
  const auto add = [&](const AssetRef& image, TextureStream::Use use) {
    if (!image.path.empty() && !std::ranges::any_of(keys_, [&](const auto& key) {
          return key.second == use && key.first == image.path.view();
        })) {
      if (keys_.size() < most_decal_images) {
        stream.want(assets, keys_.emplace_back(image.path.view(), use), decal_image_side);
        return;
      }
      warnings.once(fail("too_many", "decals have over {} images, so those with '{}' are not drawn",
                         most_decal_images, image.path.view())
                        .hint("Let decals share images, and tell them apart by their colours.")
                        .error(),
                    "Decal");
    }
  };
  for (const Placed<Decal>& decal : decals) {
    add(decal.value.texture, TextureStream::Use::color);
    add(decal.value.normal_texture, TextureStream::Use::data);
  }
  std::ranges::sort(keys_);
}

Result<> Decals::prepare(Frame& frame, const Fixtures& fixtures, const TextureStream& stream) {
  images_ = {"decal_images", *fixtures.no_texture};
  const auto count = static_cast<std::uint32_t>(keys_.size());
  if (count == 0) {
    atlas_ = {};
    return {};
  }
  const rhi::Size cell = ladder_size({decal_image_side, decal_image_side});
  const rhi::Size size{cell.width * std::min(count, decal_images_across),
                       cell.height * divide_up(count, decal_images_across)};
  ORRERY_TRY_ASSIGN(
      const bool empty,
      atlas_.fit(frame.device, frame.filtered("decal images", rhi::Format::rgba8, size)));
  copied_.resize(empty ? 0 : copied_.size());
  copied_.resize(count);
  Resource atlas = atlas_.import_into(frame);
  for (std::uint32_t index = 0; index < count; ++index) {
    const rhi::Texture source = stream.find(keys_[index]).texture;
    if (std::exchange(copied_[index], source) != source && source) {
      const rhi::Rect area{index % decal_images_across * cell.width,
                           index / decal_images_across * cell.height, cell};
      atlas = frame.filter("decal image", {"decal_image.wgsl"},
                           {{"source", source}, {"smooth_sampler", *fixtures.smooth_sampler}},
                           frame.graph.next(atlas), area);
      frame.graph.keep(atlas);
    }
  }
  images_.source = atlas;
  return {};
}

std::optional<float> Decals::number_of(const AssetRef& image, TextureStream::Use use) const {
  if (image.path.empty()) {
    return -1;
  }
  const auto found = std::ranges::find_if(
      keys_, [&](const auto& key) { return key.second == use && key.first == image.path.view(); });
  const auto number = found - keys_.begin();
  return found != keys_.end() && copied_[number] ? std::optional(static_cast<float>(number))
                                                 : std::nullopt;
}

SeenDecals Decals::seen(std::span<const Placed<Decal>> decals, const GpuView& view) const {
  struct Candidate {
    float rank = 0;
    const Placed<Decal>* decal = nullptr;
    GpuRegion region;
    Vec2 images;
  };
  const Frustum frustum(view, false);
  std::vector<Candidate> found;
  for (const Placed<Decal>& decal : decals) {
    const auto region = GpuRegion::of(decal.place, decal.value.size, std::cos(decal.value.angle));
    if (decal.value.color.a <= 0 || !frustum.touches(region.box())) {
      continue;
    }
    if (const std::optional<float> image =
            number_of(decal.value.texture, TextureStream::Use::color)) {
      found.push_back(
          {length(region.center - view.eye) / length(region.half()),
           &decal,
           region.seen_from(view.eye),
           {*image, number_of(decal.value.normal_texture, TextureStream::Use::data).value_or(-1)}});
    }
  }
  if (found.size() > most_decals_in_view) {
    std::ranges::sort(found, {}, &Candidate::rank);
    found.resize(most_decals_in_view);
  }
  std::ranges::sort(found, {}, [](const Candidate& it) {
    return std::pair(it.decal->value.order, it.decal->entity);
  });

  SeenDecals seen{.count = static_cast<std::uint32_t>(found.size())};
  for (const Candidate& it : found) {
    const GpuLight sphere{.position = it.region.center, .range = length(it.region.half())};
    seen.words.append_range(std::bit_cast<std::array<Vec4, sizeof sphere / sizeof(Vec4)>>(sphere));
    seen.reach = std::max(seen.reach, dot(sphere.position, view.forward) + sphere.range);
  }
  for (const auto& [rank, placed, region, images] : found) {
    const Decal& decal = placed->value;
    seen.words.append_range(region.axes);
    seen.words.insert(seen.words.end(),
                      {with_w(region.center, region.fade), with_w(rgb(decal.color), decal.color.a),
                       with_w(decal.emissive, decal.metallic.value_or(-1)),
                       Vec4{decal.roughness.value_or(-1), images.x, images.y, 0}});
  }
  return seen;
}

}  // namespace orrery::detail
