#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace orrery {

struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> pixels;  ///< RGBA, eight bits a channel, rows from the top.
};

/// The bytes of a PNG file, marked as sRGB. Decoding is the importer's job.
Result<std::string> encode_png(const Image& image);

}  // namespace orrery
