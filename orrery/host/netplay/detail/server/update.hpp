#pragma once

#include <orrery/host/netplay/detail/messages.hpp>

// A server's update goes as one or more messages, each of which can be applied without the others:
//
//     header, and then in bits:
//     notices, each a 1, its serial number, whether it is a sound, and a part; and a 0
//     entries, each the gap from the last id plus 1, and a kind; and a 0
//
// A kind of 0 removes. With 1, a generation follows, and a record against the scene's or against
// nothing. Any other has a record against that of the update so many before, plus 1.

namespace orrery::netplay {

inline constexpr int gap_order = 2;
inline constexpr int kind_order = 2;
inline constexpr std::uint64_t removal_kind = 0;
inline constexpr std::uint64_t fresh_kind = 1;

/// A client keeps so many records of an entity, which is more than a server reaches back.
inline constexpr std::size_t records_kept = 48;

struct UpdateHeader {
  std::uint64_t serial = 0;  ///< Of the message, from 1.
  std::uint64_t update = 0;  ///< From 1.
  std::uint64_t tick = 0;
  std::uint64_t batches_received = 0;
  std::uint64_t batches_applied = 0;
  bool leads = false;    ///< It has all that the client predicts, if that has changed.
  bool running = false;  ///< The server's clock is.
  bool is_long = false;  ///< It comes reliably, and perhaps after later ones.

  void write(ByteWriter& writer) const {
    for (const std::uint64_t number :
         {serial, update, tick, batches_applied, batches_received - batches_applied}) {
      writer.write_count(number);
    }
    writer.write(
        static_cast<std::uint8_t>((leads ? 1 : 0) | (running ? 2 : 0) | (is_long ? 4 : 0)));
  }

  static UpdateHeader read(ByteReader& reader) {
    UpdateHeader header{reader.read_count(), reader.read_count(), reader.read_count()};
    header.batches_applied = reader.read_count();
    header.batches_received = header.batches_applied + reader.read_count();
    const auto flags = reader.read<std::uint8_t>();
    header.leads = (flags & 1) != 0;
    header.running = (flags & 2) != 0;
    header.is_long = (flags & 4) != 0;
    return header;
  }
};

}  // namespace orrery::netplay
