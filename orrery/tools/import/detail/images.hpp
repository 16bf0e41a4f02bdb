#pragma once

#include <orrery/base/image/image.hpp>

#include <string_view>

namespace orrery::detail {

/// Whether it starts like something that decode_image reads.
bool is_image(std::string_view bytes);

/// PNG, JPEG or WebP, told apart by content. Colour profiles and gamma are ignored, as glTF
/// demands.
Result<Image> decode_image(std::string_view bytes);

Failure damaged_image(std::string_view format, std::string_view reason);

}  // namespace orrery::detail
