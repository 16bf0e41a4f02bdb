#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

struct FolderEvent {
  enum class Kind : std::uint8_t {
    created,   ///< The name is new. A file may still be empty.
    written,   ///< It was closed after writing, or renamed to this name.
    removed,   ///< It was deleted, or renamed to something else.
    overflow,  ///< Events were lost. The other fields mean nothing.
  };

  Kind kind = Kind::overflow;
  int watch = 0;
  std::string name;
  bool is_folder = false;
};

/// The system's notices of changes directly inside some folders.
class FolderEvents {
 public:
  FolderEvents();
  FolderEvents(const FolderEvents&) = delete;
  FolderEvents& operator=(const FolderEvents&) = delete;
  ~FolderEvents();

  /// The number that the folder's events will have. Nothing if it is no folder, or if the system
  /// has no more watches to give.
  std::optional<int> watch(const std::string& folder);
  void forget(int watch);

  /// All that has happened since the last call, in order. It never waits.
  std::vector<FolderEvent> take();

 private:
  int handle_;
};

}  // namespace orrery
