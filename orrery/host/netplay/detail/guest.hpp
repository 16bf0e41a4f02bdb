#pragma once

#include <orrery/host/netplay/detail/side.hpp>

namespace orrery::netplay {

/// A guest's game, for the length of one connection.
class Stay {
 public:
  virtual ~Stay() = default;

  /// A message that makes no sense fails the reader.
  virtual Result<> hear(SessionCall& call, Topic topic, ByteReader& reader) = 0;
  virtual Result<> tick(SessionCall& call) = 0;
  virtual World& present(World& main) = 0;
  /// The command has passed check_remote.
  virtual Result<> give(World& shown, const Command& command, const Value& arguments) = 0;
  virtual void add_status(Value& status) const = 0;
};

/// Comes into a host's game, and again if the connection is lost.
std::unique_ptr<Side> make_guest(Table& table);

}  // namespace orrery::netplay
