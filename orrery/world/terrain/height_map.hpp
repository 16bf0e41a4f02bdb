#pragma once

#include <orrery/world/assets/texture.hpp>

namespace orrery {

/// An image's red, where white is 1, row by row from the top, at all the precision that it has.
std::vector<float> image_heights(const TextureAsset& image);

}  // namespace orrery
