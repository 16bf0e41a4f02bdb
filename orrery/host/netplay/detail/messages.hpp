#pragma once

#include <orrery/base/core/bytes.hpp>

#include <utility>

namespace orrery::netplay {

/// It rises with any change to what goes over the wire, here or in the transport.
inline constexpr std::uint32_t protocol_version = 1;

/// The first byte of each message. docs/multiplayer-protocol.md has the rest.
enum class Topic : std::uint8_t {
  // Reliable, and in this order, as a guest comes in.
  greeting,
  welcome,
  ready,
  start,

  inputs,  ///< From a guest, each tick.

  // With rollback.
  entries,
  desync,

  // With a server.
  update,
  applied,  ///< An update that was too long to go unreliably has been.
  call,
  ending,
};

inline ByteWriter begin_message(Topic topic) {
  ByteWriter writer;
  writer.write(std::to_underlying(topic));
  return writer;
}

}  // namespace orrery::netplay
