#pragma once

#include <orrery/sim/script/detail/dispatch.hpp>

namespace orrery::detail {

/// Grants a host's wishes, by writing columns of cells into its shared memory.
class CellWriter {
 public:
  CellWriter(WorldPort& port, std::span<std::byte> memory) : port_(port), memory_(memory) {}

  /// `jobs` are those that the host has still to finish.
  Result<CellRange> grant(std::string_view wishes, std::span<const ScriptJob* const> jobs);
  /// For when the host forgets all that it has been given.
  void start_again() { end_ = cells_offset; }

 private:
  void write_column(std::uint32_t key, std::span<const Entity> entities);
  void write_cell(std::uint32_t key, Entity entity);
  void write_answer(const Result<Value>& answer);
  void write_query(std::string_view query);

  WorldPort& port_;
  std::span<std::byte> memory_;
  std::size_t end_ = cells_offset;
  ByteWriter writer_;
};

}  // namespace orrery::detail
