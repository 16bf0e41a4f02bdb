#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace orrery {

/// Notices changes to the files in and below a folder, apart from the engine's own: cache/, temp/,
/// logs/, .orrery/, .git/ and temporaries. It follows folders as they come, go and move, but no
/// link to one. It has no thread, and is for one thread at a time.
class FileWatcher {
 public:
  enum class Method : std::uint8_t {
    notices,  ///< From the system. If that has no more watches to give, it turns to polling.
    polling,  ///< Looks at every file on every call, and may see one that is half written.
  };

  explicit FileWatcher(const std::string& folder, Method method = Method::notices);
  FileWatcher(FileWatcher&& other) noexcept;
  FileWatcher& operator=(FileWatcher&& other) noexcept;
  ~FileWatcher();

  /// The files that were closed after writing, renamed into place or removed since the last call:
  /// sorted, each once, as paths from the folder. Any write that finished before the call is among
  /// them. One empty path means that anything may have changed. It never waits, and costs one
  /// system call if nothing has happened.
  std::vector<std::string> take_changes();

  [[nodiscard]] Method method() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
