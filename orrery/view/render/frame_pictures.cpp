#include <orrery/view/render/detail/atlas.hpp>
#include <orrery/view/render/frame_pictures.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/blocks.hpp>

#include <set>

namespace orrery {
namespace {

Result<Image> read_whole_image(const Assets& assets, const std::string& path) {
  ORRERY_TRY_ASSIGN(CookedTexture cooked, assets.texture_reader(path)());
  TextureAsset& texture = cooked.texture;
  if (texture.format == TextureFormat::rgba16_float) {
    return fail("unsupported_format", "an image of light has no palette")
        .hint("Use a PNG.")
        .in_file(path);
  }
  return Image{texture.width, texture.height,
               texture.compressed ? decompress(texture.levels[0], texture.width, texture.height)
                                  : std::move(texture.levels[0])};
}

Image crop(const Image& whole, const detail::Cutout& cutout) {
  Image part{static_cast<std::uint32_t>(cutout.size.x), static_cast<std::uint32_t>(cutout.size.y)};
  const auto left = static_cast<std::size_t>(cutout.corner.x);
  const auto top = static_cast<std::size_t>(cutout.corner.y);
  for (std::size_t row = top; row < top + part.height; ++row) {
    part.pixels.append_range(
        std::span(whole.pixels)
            .subspan((row * whole.width + left) * 4, std::size_t{part.width} * 4));
  }
  return part;
}

}  // namespace

Result<FramePictures> frame_pictures(const Assets& assets, std::string_view source, Vec2 grid,
                                     std::uint32_t most) {
  using detail::Cutout;
  detail::Atlases atlases;
  atlases.use(assets);
  const detail::Atlas& atlas = atlases.get(source);
  if (atlas.sheet->fault) {
    return fail(*atlas.sheet->fault);
  }
  std::vector<Image> images(atlases.image_count());
  for (std::uint32_t number = Cutout::first_image; number < images.size(); ++number) {
    detail::SpriteImage& image = atlases.image(number);
    Result<Image> read = read_whole_image(assets, image.path);
    if (!read && number == atlas.image) {
      return fail(read.error());
    }
    images[number] = std::move(read).value_or(Image());
    image.size = {static_cast<float>(images[number].width),
                  static_cast<float>(images[number].height)};
    image.failed = images[number].width == 0;
  }

  FramePictures found;
  const SheetFile& file = atlas.sheet->file;
  const bool has_grid = atlas.image >= Cutout::first_image && (file.cell.x > 0 || grid.x > 0);
  std::set<std::uint32_t> frames;
  for (std::uint32_t frame = 0; frame < (has_grid ? most : file.frames.empty() ? 1 : 0); ++frame) {
    frames.insert(frame);
  }
  for (const SheetFrame& frame : file.frames) {
    frames.insert(frame.frame);
  }
  for (const std::uint32_t frame : frames) {
    const Cutout cutout = atlases.cut(atlas, frame, grid).value_or(Cutout());
    if (cutout.image >= Cutout::first_image && found.pictures.size() < most) {
      found.pictures.push_back({frame, crop(images[cutout.image], cutout)});
      found.columns += has_grid && cutout.corner.y == static_cast<float>(file.margin) ? 1 : 0;
    }
  }
  return found;
}

}  // namespace orrery
