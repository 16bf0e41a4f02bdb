#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/detail/index.hpp>

#include <sqlite3.h>

#include <array>
#include <filesystem>
#include <thread>
#include <variant>

namespace orrery::detail {
namespace {

using namespace std::chrono_literals;

// Nothing waits for the disk: after a power cut, the worst is an index that is started again.
constexpr const char* schema = R"(
  PRAGMA trusted_schema = OFF;
  PRAGMA synchronous = OFF;
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS facts(
    kind INTEGER, key BLOB, value BLOB, stamp INTEGER, checksum INTEGER,
    PRIMARY KEY(kind, key)) WITHOUT ROWID;)";

enum class Query : std::uint8_t { find, keys, put, erase };

constexpr std::array queries{
    "SELECT value, stamp, checksum FROM facts WHERE kind = ? AND key = ?",
    "SELECT key FROM facts WHERE kind = ?",
    "REPLACE INTO facts(kind, key, value, stamp, checksum) VALUES(?, ?, ?, ?, ?)",
    "DELETE FROM facts WHERE kind = ? AND key = ?",
};

using Argument = std::variant<std::string_view, std::uint64_t>;

std::uint64_t checksum(std::string_view key, const Index::Row& row) {
  return hash_text(row.value, hash_text(key, row.stamp));
}

std::string column_bytes(sqlite3_stmt* statement, int column) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(statement, column)) : "";
}

std::optional<std::uint64_t> identity_of(const std::string& path) {
  return stamp_file(path).transform([](const FileStamp& stamp) { return stamp.identity; });
}

}  // namespace

class Index::Database {
 public:
  explicit Database(const std::string& path) {
    constexpr int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOFOLLOW;
    status_ = sqlite3_open_v2(path.c_str(), &connection_, flags, nullptr);
    if (status_ == SQLITE_OK) {
      sqlite3_busy_timeout(connection_, 1000);
      status_ = sqlite3_exec(connection_, schema, nullptr, nullptr, nullptr);
    }
    // Two processes that both turn a new file into a log do not wait for each other.
    for (int tries = 0; status_ == SQLITE_BUSY && tries < 5; ++tries) {
      std::this_thread::sleep_for(10ms);
      status_ = sqlite3_exec(connection_, schema, nullptr, nullptr, nullptr);
    }
    for (std::size_t i = 0; status_ == SQLITE_OK && i < queries.size(); ++i) {
      status_ = sqlite3_prepare_v2(connection_, queries[i], -1, &statements_[i], nullptr);
    }
  }
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database() {
    for (sqlite3_stmt* statement : statements_) {
      sqlite3_finalize(statement);
    }
    sqlite3_close(connection_);
  }

  [[nodiscard]] bool works() const { return status_ == SQLITE_OK || status_ == SQLITE_DONE; }
  [[nodiscard]] bool damaged() const {
    return status_ == SQLITE_CORRUPT || status_ == SQLITE_NOTADB || status_ == SQLITE_ERROR;
  }

  void run(Query query, Table table, std::initializer_list<Argument> arguments,
           FunctionRef<void(sqlite3_stmt*)> take_row) {
    sqlite3_stmt* statement = statements_[std::to_underlying(query)];
    int place = 1;
    sqlite3_bind_int(statement, place, std::to_underlying(table));
    for (const Argument& argument : arguments) {
      if (const auto* bytes = std::get_if<std::string_view>(&argument)) {
        sqlite3_bind_blob64(statement, ++place, bytes->data(), bytes->size(), SQLITE_STATIC);
      } else {
        sqlite3_bind_int64(statement, ++place, static_cast<sqlite3_int64>(std::get<1>(argument)));
      }
    }
    while ((status_ = sqlite3_step(statement)) == SQLITE_ROW) {
      take_row(statement);
    }
    sqlite3_reset(statement);
  }

 private:
  sqlite3* connection_ = nullptr;
  std::array<sqlite3_stmt*, queries.size()> statements_{};
  int status_ = SQLITE_OK;
};

Index::Index(const std::string& folder)
    : path_(folder.empty() ? "" : absolute_path(folder) + "/index.sqlite") {}

Index::~Index() = default;

Index::Database& Index::database() {
  if (database_ && !database_->damaged() && identity_of(path_) == identity_) {
    return *database_;
  }
  const bool has_folder = !path_.empty() && make_folder(parent_path(path_));
  bool damaged = database_ && database_->damaged();
  database_.reset();
  for (int tries = 0; has_folder && !database_ && tries < 2; ++tries) {
    for (const char* suffix : {"-wal", "-shm", ""}) {
      if (std::error_code ignored; damaged) {
        std::filesystem::remove(path_ + suffix, ignored);
      }
    }
    auto opened = std::make_unique<Database>(path_);
    damaged = opened->damaged();
    database_ = opened->works() ? std::move(opened) : nullptr;
  }
  if (!database_) {
    database_ = std::make_unique<Database>(":memory:");
  }
  identity_ = identity_of(path_);
  return *database_;
}

std::optional<Index::Row> Index::find(Table table, std::string_view key) {
  const std::scoped_lock lock(mutex_);
  std::optional<Row> found;
  database().run(Query::find, table, {key}, [&](sqlite3_stmt* columns) {
    const auto number = [&](int column) {
      return static_cast<std::uint64_t>(sqlite3_column_int64(columns, column));
    };
    if (Row row{column_bytes(columns, 0), number(1)}; checksum(key, row) == number(2)) {
      found = std::move(row);
    }
  });
  return found;
}

std::vector<std::string> Index::keys(Table table) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> keys;
  database().run(Query::keys, table, {},
                 [&](sqlite3_stmt* columns) { keys.push_back(column_bytes(columns, 0)); });
  return keys;
}

void Index::put(Table table, std::string_view key, const Row& row) {
  const std::scoped_lock lock(mutex_);
  database().run(Query::put, table, {key, row.value, row.stamp, checksum(key, row)},
                 [](sqlite3_stmt*) {});
}

void Index::erase(Table table, std::string_view key) {
  const std::scoped_lock lock(mutex_);
  database().run(Query::erase, table, {key}, [](sqlite3_stmt*) {});
}

}  // namespace orrery::detail
