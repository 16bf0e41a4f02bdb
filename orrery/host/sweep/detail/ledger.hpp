#pragma once

#include <orrery/base/platform/file.hpp>
#include <orrery/host/sweep/detail/plan.hpp>

#include <map>

namespace orrery::sweeping {

using Rows = std::map<std::uint64_t, Row>;

/// A sweep's rows.jsonl: a line that says what they are of, and then a line for each row as it
/// ends. A line that was cut short counts for nothing.
class Ledger {
 public:
  /// It keeps the rows that are there if they have this `key`. Results with another go to
  /// previous/. Only one process at a time has a folder.
  static Result<Ledger> open(const std::string& folder, std::uint64_t key, bool fresh);

  /// A row that it has already is left out.
  Result<> add(std::span<const Row> rows);
  [[nodiscard]] const Rows& rows() const { return rows_; }

 private:
  Ledger(File lock, File file, Rows rows)
      : lock_(std::move(lock)), file_(std::move(file)), rows_(std::move(rows)) {}

  File lock_;
  File file_;
  Rows rows_;
};

}  // namespace orrery::sweeping
