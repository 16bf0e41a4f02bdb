#include <orrery/view/render/detail/texture_upload.hpp>
#include <orrery/world/assets/blocks.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

rhi::Size level_size(const Mipmaps& mipmaps, std::uint32_t level) {
  return {std::max(mipmaps.size.width >> level, 1U), std::max(mipmaps.size.height >> level, 1U)};
}

rhi::Format gpu_format(const Mipmaps& mipmaps, std::uint32_t first,
                       const rhi::AdapterInfo& adapter) {
  const rhi::Size size = level_size(mipmaps, first);
  if (!mipmaps.compressed || !adapter.compressed_textures ||
      rhi::stored_size(rhi::Format::bc7, size) != size) {
    return mipmaps.format;
  }
  return mipmaps.format == rhi::Format::rgba8_srgb ? rhi::Format::bc7_srgb : rhi::Format::bc7;
}

}  // namespace

std::uint32_t level_for(rhi::Size size, std::uint32_t last_level, float texels) {
  constexpr std::uint32_t smallest_side = 64;
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  const auto in_blocks = [&](std::uint32_t level) {
    return ((size.width | size.height) >> level) % block_side == 0;
  };
  std::uint32_t level = 0;
  // A level that is not in whole blocks would have to be decompressed, and take no less room.
  while (level < last_level && longer >> (level + 1) >= smallest_side &&
         static_cast<float>(shorter >> (level + 1)) >= texels &&
         (in_blocks(level + 1) || !in_blocks(level))) {
    ++level;
  }
  return level;
}

std::size_t Mipmaps::bytes_from(std::uint32_t first, const rhi::AdapterInfo& adapter) const {
  const rhi::Format stored = gpu_format(*this, first, adapter);
  std::size_t bytes = 0;
  for (std::uint32_t level = first; level < levels.size(); ++level) {
    const auto [width, height] = rhi::stored_size(stored, level_size(*this, level));
    bytes += std::size_t{width} * height * rhi::bytes_per_pixel(stored);
  }
  return bytes;
}

std::uint32_t Mipmaps::first_to_fit(const rhi::AdapterInfo& adapter, std::size_t room) const {
  std::uint32_t first = 0;
  while (first + 1 < levels.size() &&
         (bytes_from(first, adapter) > room ||
          std::max(size.width, size.height) >> first > adapter.max_texture_size)) {
    ++first;
  }
  return first;
}

Result<rhi::Owned<rhi::Texture>> Mipmaps::upload(rhi::Device& device, std::string label,
                                                 std::uint32_t first) const {
  const rhi::Format stored = gpu_format(*this, first, device.adapter());
  const auto count = static_cast<std::uint32_t>(levels.size());
  ORRERY_TRY_ASSIGN(auto texture, device.create_texture({.label = std::move(label),
                                                         .format = stored,
                                                         .size = level_size(*this, first),
                                                         .levels = count - first}));
  for (std::uint32_t level = first; level < count; ++level) {
    const rhi::Size extent = level_size(*this, level);
    std::span bytes(levels[level]);
    std::vector<std::uint8_t> pixels;
    if (compressed && !rhi::is_compressed(stored)) {
      bytes = pixels = decompress(bytes, extent.width, extent.height);
    }
    ORRERY_TRY(
        device.write(*texture, {.level = level - first, .size = extent}, std::as_bytes(bytes)));
  }
  return texture;
}

}  // namespace orrery::detail
