#pragma once

#include <orrery/host/netplay/detail/rollback/two_worlds.hpp>

namespace orrery::netplay {

/// What one side shows the other of a tick whose hashes differ.
struct Evidence {
  std::uint64_t tick = 0;
  std::string world;   ///< A saved game. It is empty if the tick is too long ago.
  std::string replay;  ///< From when that side came in.

  static Evidence gather(const Table& table, const TwoWorlds& worlds, std::uint64_t tick);
  static Evidence read(ByteReader& reader);
  /// A whole message.
  [[nodiscard]] std::string encode() const;
};

/// Finds the first field that differs, writes both replays, logs it all, and adds it to the table.
/// `guest` is such as "player 2".
void report_desync(Table& table, const Evidence& of_host, const Evidence& of_guest,
                   std::string_view guest);

}  // namespace orrery::netplay
