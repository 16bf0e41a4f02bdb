#pragma once

#include <orrery/host/sweep/sweep.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery::sweeping {

inline constexpr std::size_t most_rows = 1'000'000;

const FileKind& sweep_file_kind();

/// A sweep's rows. Each follows from its number alone, so any machine can run any of them.
class Plan {
 public:
  static Result<Plan> make(SweepFile file);
  static Result<Plan> parse(std::string_view text);

  [[nodiscard]] const SweepFile& file() const { return file_; }
  /// As a .sweep file.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t size() const { return points_ * file_.seeds.value_or(1); }
  /// Nothing for the scenario's own.
  [[nodiscard]] std::optional<std::uint64_t> seed(std::size_t row) const;
  [[nodiscard]] Value value(std::size_t row, std::size_t parameter) const;
  /// Empty for one that is drawn from a range.
  [[nodiscard]] std::span<const Value> levels(std::size_t parameter) const {
    return levels_[parameter];
  }

 private:
  SweepFile file_;
  std::vector<std::vector<Value>> levels_;
  std::size_t points_ = 1;
};

enum class Status : std::uint8_t { passed, failed, error };

struct Row {
  std::uint64_t row = 0;
  std::uint64_t seed = 0;
  Status status = Status::passed;
  std::uint64_t tick = 0;
  SharedString hash;
  Verbatim measures;  ///< A list, with null for one that had no value.
  SharedString error;
};

void describe(Describer<Status>& type);
void describe(Describer<Row>& type);

}  // namespace orrery::sweeping
