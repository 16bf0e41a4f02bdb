#pragma once

#include <orrery/base/image/image.hpp>

#include <string_view>

namespace orrery::detail {

/// A PNG or a JPEG, told apart by content. Colour profiles and gamma are ignored, as glTF demands.
Result<Image> decode_image(std::string_view bytes);

}  // namespace orrery::detail
