#include <orrery/view/render/detail/table.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::uint32_t table_width = 2048;  // As in table.wgsl.

}  // namespace

Result<bool> GpuTable::reserve(rhi::Device& device, std::uint64_t bytes, bool compute) {
  if (bytes <= capacity_ && (compute ? static_cast<bool>(buffer_) : static_cast<bool>(texture_))) {
    return false;
  }
  constexpr std::uint64_t row = std::uint64_t{table_width} * word_bytes;
  const rhi::AdapterInfo& adapter = device.adapter();
  const std::uint64_t most = compute ? adapter.max_buffer_size / row : adapter.max_texture_size;
  const std::uint64_t needed = std::max<std::uint64_t>((bytes + row - 1) / row, 1);
  const std::uint64_t rows = std::max(needed, std::min(needed + needed / 2, most));
  buffer_ = {};
  texture_ = {};
  if (compute) {
    ORRERY_TRY_ASSIGN(buffer_,
                      device.create_buffer({label_, rhi::BufferUsage::storage, rows * row}));
  } else {
    ORRERY_TRY_ASSIGN(
        texture_, device.create_texture({.label = label_,
                                         .format = rhi::Format::rgba32_uint,
                                         .size = {table_width, static_cast<std::uint32_t>(rows)}}));
  }
  capacity_ = rows * row;
  return true;
}

Result<> GpuTable::write_bytes(rhi::Device& device, std::uint64_t offset,
                               std::span<const std::byte> bytes) {
  if (buffer_) {
    return device.write(*buffer_, offset, bytes);
  }
  // The rest of a row, then whole rows, then the start of a row.
  for (auto first = static_cast<std::uint32_t>(offset / word_bytes); !bytes.empty();) {
    const auto left = static_cast<std::uint32_t>(bytes.size() / word_bytes);
    const std::uint32_t x = first % table_width;
    const std::uint32_t width = std::min(left, table_width - x);
    const std::uint32_t height = width == table_width ? left / table_width : 1;
    const std::size_t size = std::size_t{width} * height * word_bytes;
    ORRERY_TRY(device.write(*texture_, {.x = x, .y = first / table_width, .size = {width, height}},
                            bytes.first(size)));
    first += width * height;
    bytes = bytes.subspan(size);
  }
  return {};
}

}  // namespace orrery::detail
