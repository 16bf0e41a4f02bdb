#pragma once

#include <orrery/world/assets/model.hpp>

namespace orrery::detail {

/// Turns RGBA mipmaps into the blocks of world/assets/blocks.hpp. It leaves them as they are, and
/// is false, unless both sides are powers of two from 256 and the loss would be hard to see.
bool try_compress(std::vector<std::vector<std::uint8_t>>& levels, std::uint32_t width,
                  std::uint32_t height);

/// Tries all but its normal maps, whose directions do not lie along one line in a block.
void compress_textures(ModelAsset& model);

}  // namespace orrery::detail
