#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

struct Mount {
  std::string name;
  std::string folder;
};

/// Read-only files that are not on the disk as themselves: the content of a shipped game. Paths are
/// in their one spelling.
class PackedFiles {
 public:
  PackedFiles() = default;
  PackedFiles(const PackedFiles&) = delete;
  PackedFiles& operator=(const PackedFiles&) = delete;
  virtual ~PackedFiles() = default;

  /// Sorted.
  [[nodiscard]] virtual std::span<const std::string> paths() const = 0;
  [[nodiscard]] virtual Result<std::string> read(std::string_view path) const = 0;
};

/// What the paths with a scheme stand for.
struct Mounts {
  /// project://NAME/ is this folder inside the root. Any other NAME stands for itself.
  std::vector<Mount> folders;
  /// package://NAME/ is this absolute folder, which is read-only.
  std::vector<Mount> packages;
  /// Inside the root. Each folder in it is a package too.
  std::string packages_folder;
  /// These hide what the disk has at the same paths. They do not reach another process.
  std::shared_ptr<const PackedFiles> packed;
};

/// What a write would change.
enum class Content : std::uint8_t {
  source,  ///< The user's work.
  output,  ///< What a run leaves, such as a screenshot, a saved game, a log or the cache.
};

/// A folder that paths cannot leave, by ".." or by a link, and the folders that are mounted in it.
/// Paths that come from users' files go through one of these, and errors name them as the user
/// wrote them. Any thread may use one.
class Folder {
 public:
  /// Is asked before each change, and may refuse it.
  using Guard = std::function<Result<>(Content)>;

  explicit Folder(const std::string& path, Mounts mounts = {}, Guard guard = {});

  /// The root and the mounts, for another process. The guard stays behind.
  [[nodiscard]] std::string encode() const;
  /// A plain path also does.
  static Folder decode(std::string_view encoded);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Mounts& mounts() const;

  /// The absolute form of a path inside the folder or a mount. The file need not exist.
  [[nodiscard]] Result<std::string> resolve(std::string_view relative) const;

  /// Likewise for a file that must exist, in this very letter case on every system. The error
  /// suggests the nearest name. A packed file is not at the path that this gives: use read().
  [[nodiscard]] Result<std::string> locate(std::string_view relative) const;

  /// The one spelling of a path: "assets/a.glb", "package://props/a.glb", or "." for the root.
  [[nodiscard]] Result<std::string> spell(std::string_view relative) const;

  [[nodiscard]] bool has_file(std::string_view relative) const;
  [[nodiscard]] Result<std::string> read(std::string_view relative) const;
  [[nodiscard]] Result<std::string> read(std::string_view relative, std::uint64_t size_limit) const;

  /// Fails with `read_only` in a package, or if the guard refuses. Each write asks this; so must
  /// code that moves or deletes a file. All that is_engine_path covers counts as output.
  [[nodiscard]] Result<> check_writable(std::string_view relative,
                                        Content content = Content::source) const;

  /// Replaces a file in one step, as write_file does.
  [[nodiscard]] Result<> write(std::string_view relative, std::string_view bytes,
                               Content content = Content::source) const;

  /// Likewise for the user's work: it first keeps what was there as a backup, if it can (see
  /// backups.hpp), and it does not touch a file that has these bytes already.
  [[nodiscard]] Result<> save(std::string_view relative, std::string_view bytes) const;

 private:
  struct Rules;
  struct Place;

  [[nodiscard]] Result<Place> find(std::string_view relative) const;
  [[nodiscard]] Result<std::string> package_root(std::string_view name) const;
  [[nodiscard]] bool is_packed(const Place& place) const;
  [[nodiscard]] Result<> check_on_disk(std::string_view relative, const Place& place) const;

  std::string path_;
  std::shared_ptr<const Rules> rules_;
};

/// Whether a path from a project's root is, or is in, cache, temp, logs or .orrery.
bool is_engine_path(std::string_view path);

/// The sorted names in a folder; none if it cannot be read.
std::vector<std::string> list_folder(const std::string& path);

}  // namespace orrery
