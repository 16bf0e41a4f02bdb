#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::detail {

/// What is remembered about a project between runs, in cache/index.sqlite.
///
/// Every row saves work and none is needed, so no call fails. A database that is damaged or deleted
/// is started again, one that cannot be written is kept in memory, and a row that does not match
/// its checksum is not there. Any thread may call, and processes share the file.
class Index {
 public:
  enum class Table : std::uint8_t {
    hashes,    ///< Path to the hash of its bytes, under a FileStamp.
    ids,       ///< Path to the id that it last had, under a FileStamp.
    owners,    ///< Id to the path that had it first.
    imports,   ///< Path to its last good import, under the hash of its settings.
    failures,  ///< Path to the error of its last import, under the hash of what was imported.
  };

  struct Row {
    std::string value;
    std::uint64_t stamp = 0;  ///< Says for what state of the file it holds.

    bool operator==(const Row&) const = default;
  };

  /// With an empty `folder`, it is in memory. Nothing is opened until the first call.
  explicit Index(const std::string& folder);
  ~Index();

  [[nodiscard]] std::optional<Row> find(Table table, std::string_view key);
  [[nodiscard]] std::vector<std::string> keys(Table table);
  void put(Table table, std::string_view key, const Row& row);
  void erase(Table table, std::string_view key);

 private:
  class Database;

  Database& database();

  std::string path_;
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  std::optional<std::uint64_t> identity_;  ///< Of the file that is open.
};

}  // namespace orrery::detail
