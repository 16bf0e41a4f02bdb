#pragma once

#include <orrery/sim/script/detail/guest/protocol.hpp>

#include <deque>
#include <set>

namespace orrery::detail {

/// What a host knows of the world, and which of it the scripts have used.
class Mirror {
 public:
  struct Cell {
    Entity entity;
    std::uint32_t key = 0;
    std::uint32_t generation = 0;  ///< The slot is free unless this is the mirror's.
    std::uint32_t as_of = 0;       ///< How many writes had been made when it came.
    bool known = false;
    bool wished = false;
    std::span<char> bytes;
  };

  /// Takes the columns that the engine has put in shared memory. They must stay there until
  /// clear().
  void load(std::span<char> columns, std::uint32_t writes);
  void clear();

  /// Null if no such cell has come since the last clear().
  Cell* find(Entity entity, std::uint32_t key);
  void replace(Cell& cell, std::string bytes);

  /// A query is a function's number and its arguments. Null if its answer is not known.
  const std::string_view* answer(std::string_view query);
  void remember(std::string query, std::string answer);

  /// Notes that a script has read a cell of its own entity, or of another.
  void wish_own(std::uint64_t serial, std::uint32_t key) { own_.emplace(serial, key); }
  void wish_other(Cell& cell);
  /// All that was read since forget_wishes(), or only what scripts read of their own entities.
  void write_wishes(ByteWriter& writer, bool only_own) const;
  void forget_wishes();

 private:
  Cell& slot(Entity entity, std::uint32_t key);
  void grow();

  std::vector<Cell> cells_ = std::vector<Cell>(64);  ///< Open addressing; a power of two.
  std::size_t count_ = 0;
  std::uint32_t generation_ = 1;
  std::map<std::string_view, std::string_view> answers_;
  std::deque<std::string> kept_;  ///< Bytes that are not in shared memory.

  std::set<std::pair<std::uint64_t, std::uint32_t>> own_;
  std::map<std::uint32_t, std::vector<Entity>> others_;
  std::set<std::string, std::less<>> queries_;
};

void write_own_wish(ByteWriter& writer, std::uint64_t serial, std::uint32_t key);
void write_others_wish(ByteWriter& writer, std::uint32_t key, std::span<const Entity> entities);

}  // namespace orrery::detail
