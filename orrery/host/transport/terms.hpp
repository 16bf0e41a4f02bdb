#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery::transport {

/// What both ends must agree on.
struct Terms {
  std::uint32_t protocol = 0;
  std::uint64_t content = 0;
};

enum class Channel : std::uint8_t {
  reliable,    ///< Each message arrives once, and in order.
  unreliable,  ///< Each arrives whole and at most once, in any order.
};

inline constexpr std::size_t largest_unreliable = 64'000;
/// A message of this size, or less, takes one datagram.
inline constexpr std::size_t largest_piece = 1140;

/// How many datagrams were dropped, by why.
struct Drops {
  std::uint64_t malformed = 0;
  std::uint64_t forged = 0;
  std::uint64_t stray = 0;  ///< Of no connection: perhaps of one that has ended.
  std::uint64_t replayed = 0;
  std::uint64_t oversized = 0;
  std::uint64_t flooding = 0;
  std::uint64_t refused = 0;
};

struct LinkStatistics {
  double round_trip = 0;  ///< In seconds, smoothed.
  double jitter = 0;      ///< Its mean deviation.
  double loss = 0;        ///< Of what is sent, lately, from 0 to 1.
  double allowed = 0;     ///< Bytes a second, by the congestion control.
  double silence = 0;     ///< Seconds since the peer was heard.
  // With the headers of UDP and IPv4.
  double sending = 0;  ///< Bytes in the last second.
  double receiving = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t resent = 0;       ///< Pieces of reliable messages.
  std::size_t bytes_waiting = 0;  ///< To be sent, or acknowledged.
};

/// What a datagram costs beside the one message that it holds, with those headers.
inline constexpr std::size_t datagram_overhead = 65;

}  // namespace orrery::transport
