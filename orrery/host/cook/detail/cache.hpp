#pragma once

#include <orrery/host/cook/detail/index.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/cook/request.hpp>

namespace orrery::detail {

/// An import that succeeded.
struct ImportRecord {
  std::uint64_t settings_hash = 0;
  CookReply reply;

  [[nodiscard]] std::string entry() const { return cache_entry(reply.sources, settings_hash); }
  [[nodiscard]] std::vector<std::string> dependencies() const;
};

/// Cooked assets on disk, and which source gave which. Entries appear whole, by renaming, and never
/// change, so processes share a cache without a lock. Whatever goes wrong here is only a miss.
class Cache {
 public:
  /// An empty `folder` makes a cache that keeps nothing.
  Cache(const Folder& root, const std::string& folder);

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] Index& index() { return index_; }

  /// The hash of a file's bytes, or 0 if there is none. It reads the file only if that has been
  /// touched since the last time.
  [[nodiscard]] Result<std::uint64_t> hash_of(const std::string& path);
  /// For a source that is there, all that goes into it as it is now, given the files that it names.
  [[nodiscard]] ImportRecord current(const std::string& path,
                                     std::span<const std::string> dependencies,
                                     std::uint64_t settings_hash);

  /// The import of a source from the very bytes that its files hold now, if its entry is there.
  [[nodiscard]] std::optional<ImportRecord> find(const std::string& path, const Meta& meta);
  [[nodiscard]] std::optional<ImportRecord> last_good(const std::string& path);
  void remember(const std::string& path, const ImportRecord& record);
  [[nodiscard]] Result<std::string> read(const ImportRecord& record) const;

  /// Removes all entries but the last good one of each source that is there, and gives their count.
  std::size_t prune();

 private:
  const Folder& root_;
  std::string folder_;
  Index index_;
};

}  // namespace orrery::detail
