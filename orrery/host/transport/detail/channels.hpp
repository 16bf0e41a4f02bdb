#pragma once

#include <orrery/host/transport/terms.hpp>

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

// Messages into pieces that fit a datagram, and back. Nothing here knows of time or of packets.

namespace orrery::transport {

/// How many pieces may be on their way, counted from the first that has not arrived.
inline constexpr std::uint64_t reliable_window = 1024;

struct Piece {
  std::uint64_t number = 0;
  bool last = false;  ///< Of its message.
  std::string_view bytes;
};

class ReliableSender {
 public:
  void add(std::string_view message);
  /// The oldest that was lost, or else the next new one.
  [[nodiscard]] std::optional<Piece> due() const;
  /// True if it had been sent before.
  bool sent(std::uint64_t number);
  void lost(std::uint64_t number);
  void acknowledged(std::uint64_t number);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool empty() const { return pieces_.empty(); }

 private:
  struct Kept {
    std::string bytes;
    bool last = false;
    bool arrived = false;
  };

  std::deque<Kept> pieces_;
  std::uint64_t first_ = 0;  ///< The number of the front one.
  std::uint64_t next_ = 0;   ///< Of the first that was never sent.
  std::set<std::uint64_t> lost_;
  std::size_t bytes_ = 0;
};

class ReliableReceiver {
 public:
  /// Appends the messages that it completes. False if the sender has left the window, or the
  /// message has grown beyond `largest`.
  bool add(const Piece& piece, std::size_t largest, std::vector<std::string>& messages);

 private:
  std::uint64_t next_ = 0;
  std::map<std::uint64_t, std::pair<std::string, bool>> early_;
  std::string message_;
};

/// A part of an unreliable message.
struct Fragment {
  std::uint64_t message = 0;
  std::uint64_t index = 0;
  std::uint64_t count = 1;
  std::string bytes;
};

inline constexpr std::uint64_t most_fragments = largest_unreliable / largest_piece + 1;

std::vector<Fragment> fragments_of(std::uint64_t number, std::string_view message);

/// It works on only a few messages at once, so those that never end cost nothing.
class Reassembler {
 public:
  /// The whole message, if this was the last to come. The fragment's numbers must be possible.
  std::optional<std::string> add(Fragment fragment);

 private:
  struct Partial {
    std::uint64_t message = 0;
    std::vector<std::string> parts;
  };

  std::array<Partial, 4> partials_;
};

}  // namespace orrery::transport
