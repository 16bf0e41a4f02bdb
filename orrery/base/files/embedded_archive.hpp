#pragma once

#include <orrery/base/core/embedded.hpp>

#include <string>
#include <vector>

namespace orrery {

/// Files that the build compressed together (orrery_embed in cmake/modules.cmake).
class EmbeddedArchive {
 public:
  struct Entry {
    std::string_view path;
    std::size_t size = 0;
  };

  /// `frame` is Zstandard's, of all the entries in turn.
  EmbeddedArchive(std::span<const unsigned char> frame, std::span<const Entry> entries);
  EmbeddedArchive(const EmbeddedArchive&) = delete;
  EmbeddedArchive& operator=(const EmbeddedArchive&) = delete;
  ~EmbeddedArchive() = default;

  [[nodiscard]] std::span<const EmbeddedFile> files() const { return files_; }

 private:
  std::string bytes_;
  std::vector<EmbeddedFile> files_;
};

}  // namespace orrery
