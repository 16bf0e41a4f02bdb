#pragma once

#include <orrery/base/platform/file.hpp>
#include <orrery/host/project/project.hpp>

#include <mutex>

namespace orrery::detail {

/// Decides which writes this process may make in a project.
///
/// The lock is the system's, on the project's folder itself. So it needs no file to be written,
/// cannot be deleted, and ends with its process. A note in .orrery/local only says whose it is.
class WriteLock {
 public:
  /// With `newer`, every write is refused for that reason.
  WriteLock(Folder root, Locking locking, std::optional<Error> newer);
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock();

  /// Takes the lock if this write needs it.
  Result<> permit(Content content);
  std::optional<Error> refusal();

 private:
  Result<> take();
  /// The folder, locked; or nothing if it cannot be opened, and then nobody can lock it.
  [[nodiscard]] Result<std::optional<File>> try_lock() const;
  [[nodiscard]] std::string holder() const;

  const Folder root_;
  const Locking locking_;
  const bool refuses_output_;
  std::mutex mutex_;
  std::optional<Error> lasting_refusal_;
  std::optional<File> held_;
};

}  // namespace orrery::detail
