#pragma once

#include <orrery/base/image/image.hpp>

#include <string_view>

namespace orrery::detail {

/// Whether it starts like something that decode_image reads.
bool is_image(std::string_view bytes);

/// PNG, JPEG or WebP, told apart by content. Colour profiles and gamma are ignored, as glTF
/// demands.
Result<Image> decode_image(std::string_view bytes);

/// A larger image is too large for a height map, and keeps no greys.
inline constexpr std::uint64_t most_grey_pixels = std::uint64_t{4097} * 4097;

/// The red of a PNG with 16 bits, where white is 1, if it is grey. Otherwise, or if it is damaged,
/// nothing.
std::vector<float> decode_deep_greys(std::string_view bytes);

Failure damaged_image(std::string_view format, std::string_view reason);

}  // namespace orrery::detail
