#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/sealed.hpp>

#include <zstd.h>

#include <algorithm>
#include <optional>

namespace orrery {
namespace {

std::optional<std::string> decompress(std::string_view frame, std::uint64_t max_size) {
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  // The two values for an unknown size and for an error are the largest that there are.
  if (size > max_size) {
    return std::nullopt;
  }
  std::string contents(size, '\0');
  return ZSTD_decompress(contents.data(), size, frame.data(), frame.size()) == size
             ? std::optional(std::move(contents))
             : std::nullopt;
}

}  // namespace

Result<std::string> seal(const SealedFormat& format, std::string_view contents) {
  if (contents.size() > format.max_size) {
    return fail("too_large", "the {} would have {} bytes, and the limit is {}", format.name,
                contents.size(), format.max_size)
        .hint("Split it, or make it smaller.");
  }
  std::string frame(ZSTD_compressBound(contents.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), contents.data(),
                                         contents.size(), ZSTD_CLEVEL_DEFAULT);
  ORRERY_ASSERT(ZSTD_isError(size) == 0, "there is room for the worst case");
  frame.resize(size);
  ByteWriter file;
  file.write_raw(format.magic);
  file.write(format.version);
  file.write<std::uint64_t>(frame.size());
  file.write(hash_text(frame, format.version));
  file.write_raw(frame);
  return std::move(file).take();
}

Result<std::string> unseal(const SealedFormat& format, std::string_view bytes) {
  if (!format.magic.starts_with(bytes.substr(0, format.magic.size()))) {
    return fail("wrong_kind", "this is not a {}", format.name)
        .hint(format_text("Name a {} that Orrery wrote.", format.name));
  }
  ByteReader file(bytes);
  file.read_raw(format.magic.size());
  const auto version = file.read<std::uint32_t>();
  const auto size = file.read<std::uint64_t>();
  const auto checksum = file.read<std::uint64_t>();
  if (version > format.version) {
    return fail("newer_version", "this {} has version {}, and this engine reads up to {}",
                format.name, version, format.version)
        .hint("Open it with a newer Orrery.");
  }
  if (file.failed() || file.rest().size() < size) {
    return fail("truncated_file", "this {} is truncated: it ends after {} bytes", format.name,
                bytes.size())
        .hint("Copy it again, or use another one.");
  }
  const bool intact = file.rest().size() == size &&
                      checksum == hash_text(file.rest(), format.version) &&
                      version == format.version;
  if (auto contents = intact ? decompress(file.rest(), format.max_size) : std::nullopt) {
    return *std::move(contents);
  }
  return fail("corrupt_file", "this {} is corrupt: it does not match its checksum", format.name)
      .hint("Use another copy of it.");
}

std::uint64_t sealed_length(std::string_view start) {
  ByteReader header(start);
  header.read_raw(sealed_header_size - 2 * sizeof(std::uint64_t));
  return sealed_header_size + std::min(header.read<std::uint64_t>(), UINT64_MAX / 2);
}

std::uint64_t sealed_contents_size(std::string_view bytes) {
  const std::string_view frame = bytes.substr(std::min(sealed_header_size, bytes.size()));
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  return size >= ZSTD_CONTENTSIZE_ERROR ? 0 : size;
}

}  // namespace orrery
