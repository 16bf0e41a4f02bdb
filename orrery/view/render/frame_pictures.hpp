#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/base/math/vector.hpp>

namespace orrery {

class Assets;

/// The frames of a sheet, each as an image, for choosing among them.
struct FramePictures {
  struct Picture {
    std::uint32_t frame = 0;
    Image image;
  };

  std::vector<Picture> pictures;
  std::uint32_t columns = 0;  ///< Of the sheet's cells; 0 if it has none.
};

/// `source` and `grid` are as a TileMap's tile set and cell_pixels. It waits for the images.
Result<FramePictures> frame_pictures(const Assets& assets, std::string_view source, Vec2 grid,
                                     std::uint32_t most);

}  // namespace orrery
