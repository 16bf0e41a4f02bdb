#include <orrery/base/core/base64.hpp>
#include <orrery/tools/import/detail/tiled/cells.hpp>

#include <zlib.h>
#include <zstd.h>

#include <cstring>
#include <ranges>

namespace orrery::tiled {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Nothing unless it comes to exactly `size` bytes.
std::optional<std::string> inflated(std::string packed, std::size_t size) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  std::string plain(size, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
    return {};
  }
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_out = static_cast<uInt>(size);
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return whole ? std::optional(std::move(plain)) : std::nullopt;
}

std::optional<std::string> from_zstd(std::string_view packed, std::size_t size) {
  std::string plain(size, '\0');
  const bool whole = ZSTD_decompress(plain.data(), size, packed.data(), packed.size()) == size;
  return whole ? std::optional(std::move(plain)) : std::nullopt;
}

Result<std::vector<std::uint32_t>> base64_cells(const Value& layer, const Value& holder,
                                                std::size_t count) {
  std::string text(holder["data"].as_string());
  std::erase_if(text, [](char c) { return blanks.contains(c); });
  std::optional<std::string> bytes = parse_base64(text);
  const std::string_view compression = layer["compression"].as_string();
  const std::size_t size = count * sizeof(std::uint32_t);
  if (bytes && (compression == "zlib" || compression == "gzip")) {
    bytes = inflated(*std::move(bytes), size);
  } else if (bytes && compression == "zstd") {
    bytes = from_zstd(*bytes, size);
  } else if (bytes && !compression.empty()) {
    return fail("unsupported_format", "its tiles are compressed with '{}'", compression)
        .hint("In Tiled's map properties, choose CSV, zlib, gzip or Zstandard.")
        .at_line(holder.line());
  }
  if (!bytes || bytes->size() != size) {
    return invalid(holder, format_text("its data is damaged, or is not {} tiles", count));
  }
  std::vector<std::uint32_t> cells(count);
  bytes->copy(reinterpret_cast<char*>(cells.data()), size);
  return cells;
}

}  // namespace

Result<std::vector<std::uint32_t>> read_cells(const Value& layer, const Value& holder,
                                              std::size_t count) {
  if (layer["encoding"].as_string() == "base64") {
    return base64_cells(layer, holder, count);
  }
  std::vector<std::uint32_t> cells;
  const auto add = [&](std::optional<std::uint64_t> id) -> Result<> {
    if (!id || *id > UINT32_MAX) {
      return invalid(holder, format_text("tile {} of its data is no tile id", cells.size() + 1));
    }
    cells.push_back(static_cast<std::uint32_t>(*id));
    return {};
  };
  for (const Value& id : holder["data"].items()) {
    ORRERY_TRY(add(id.to_unsigned()));
  }
  for (const auto field : std::views::split(holder["data"].as_string(), ',')) {
    std::string_view text(field);
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    ORRERY_TRY(add(parse_unsigned(text.substr(0, text.find_last_not_of(blanks) + 1))));
  }
  if (cells.size() != count) {
    return invalid(holder, format_text("its data has {} tiles, and its size calls for {}",
                                       cells.size(), count));
  }
  return cells;
}

}  // namespace orrery::tiled
