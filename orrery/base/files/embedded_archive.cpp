#include <orrery/base/core/assert.hpp>
#include <orrery/base/files/embedded_archive.hpp>

#include <zstd.h>

namespace orrery {

EmbeddedArchive::EmbeddedArchive(std::span<const unsigned char> frame,
                                 std::span<const Entry> entries) {
  std::size_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
  }
  bytes_.resize(total);
  const std::size_t size = ZSTD_decompress(bytes_.data(), total, frame.data(), frame.size());
  ORRERY_ASSERT(size == total, "the build compressed the files that it listed");
  std::string_view rest = bytes_;
  for (const Entry& entry : entries) {
    files_.push_back({entry.path, rest.substr(0, entry.size)});
    rest.remove_prefix(entry.size);
  }
}

}  // namespace orrery
