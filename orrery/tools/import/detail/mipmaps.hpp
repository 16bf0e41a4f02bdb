#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/tools/import/detail/float_images.hpp>
#include <orrery/world/assets/model.hpp>

namespace orrery::detail {

/// What an image's channels mean, which decides how they are averaged.
enum class TextureUse : std::uint8_t {
  data,               ///< Plain numbers: normals, roughness, occlusion.
  color,              ///< sRGB, averaged in linear light.
  transparent_color,  ///< Likewise, weighted by alpha so that hidden colours leave no fringe.
};

/// The image and its mipmaps, down to 1 by 1.
Texture make_texture(Image image, TextureUse use);

/// The next mipmap.
FloatImage halve(const FloatImage& source);

}  // namespace orrery::detail
