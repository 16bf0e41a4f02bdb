#include <orrery/view/render/detail/atlas.hpp>

namespace orrery::detail {

bool Atlases::use(const Assets& assets) {
  assets_ = &assets;
  if (auto token = load_sheet(assets, ""); token != token_) {
    token_ = std::move(token);
    atlases_.clear();
    numbers_.clear();
    images_.clear();
    return true;
  }
  return false;
}

std::uint32_t Atlases::number_of(const AssetRef& image) {
  if (image.path.empty()) {
    return Cutout::plain;
  }
  const auto [found, is_new] = numbers_.try_emplace(std::string(image.path.view()),
                                                    static_cast<std::uint32_t>(image_count()));
  if (is_new) {
    images_.push_back({found->first});
  }
  return found->second;
}

const Atlas& Atlases::get(std::string_view source) {
  if (const auto found = atlases_.find(source); found != atlases_.end()) {
    return found->second;
  }
  Atlas& atlas = atlases_[std::string(source)];
  atlas.sheet = load_sheet(*assets_, source);
  atlas.image = number_of(atlas.sheet->file.image);
  if (atlas.image == Cutout::plain && !source.empty()) {
    atlas.image = Cutout::stand_in;
  }
  for (const SheetFrame& frame : atlas.sheet->file.frames) {
    atlas.frame_images.push_back(frame.image.path.empty() ? atlas.image : number_of(frame.image));
  }
  return atlas;
}

std::optional<Cutout> Atlases::cut(const Atlas& atlas, std::uint32_t frame, Vec2 grid,
                                   const Vec4& region) const {
  const SheetFile& file = atlas.sheet->file;
  const SheetFrame* own = atlas.sheet->find(frame);
  Cutout cutout{.image = atlas.image,
                .size = file.cell.x > 0 && file.cell.y > 0 ? file.cell : grid,
                .offset = file.offset};
  bool in_grid = cutout.size.x > 0;
  if (own != nullptr) {
    cutout.image = atlas.frame_images[own - file.frames.begin()];
    cutout.offset = cutout.offset + own->offset;
    if (own->region.z > 0 || !own->image.path.empty()) {
      in_grid = false;
      cutout.corner = {own->region.x, own->region.y};
      cutout.size = {own->region.z, own->region.w};
    }
  }
  const auto lacking = [&] {
    atlas.lacking.store(frame, std::memory_order_relaxed);
    return Cutout{.image = Cutout::stand_in, .size = cutout.size};
  };
  if (cutout.image < Cutout::first_image) {
    return cutout.image == Cutout::stand_in && !atlas.sheet->fault ? lacking() : cutout;
  }
  const SpriteImage& image = images_[cutout.image - Cutout::first_image];
  if (image.failed) {
    return Cutout{.image = Cutout::stand_in, .size = cutout.size};
  }
  if (image.size.x == 0) {
    return {};
  }
  if (in_grid) {
    const auto margin = static_cast<float>(file.margin);
    const auto spacing = static_cast<float>(file.spacing);
    const Vec2 pitch = cutout.size + Vec2{spacing, spacing};
    const std::uint32_t columns =
        file.columns > 0 ? file.columns
                         : static_cast<std::uint32_t>(std::clamp(
                               (image.size.x - margin + spacing) / pitch.x, 1.0F, largest_frame));
    const std::uint32_t row = frame / columns;
    cutout.corner = {margin + static_cast<float>(frame % columns) * pitch.x,
                     margin + static_cast<float>(row) * pitch.y};
  } else if (cutout.size.x == 0 || cutout.size.y == 0) {
    cutout.size = image.size;
  }
  if (region.z > 0 && region.w > 0) {
    cutout.corner = cutout.corner + Vec2{region.x, region.y};
    cutout.size = {region.z, region.w};
  }
  const Vec2 end = cutout.corner + cutout.size;
  return end.x > image.size.x || end.y > image.size.y ? lacking() : cutout;
}

}  // namespace orrery::detail
