#pragma once

// A guest's commands, on their way to the host. They go in numbered batches, one for each tick that
// has any. Every message repeats all that the host is not known to have, so a lost one costs only
// the time until the next.

#include <orrery/base/core/bytes.hpp>
#include <orrery/sim/input/input_map.hpp>

#include <deque>

namespace orrery::netplay {

inline constexpr std::size_t largest_batch = 2048;

struct Order {
  std::string method;
  Value arguments;
};

/// An action takes two to ten bytes; any other command goes as JSON.
std::string encode_order(const InputMap& map, std::string_view method, const Value& arguments);
/// Those of a batch, up to the first that makes no sense.
std::vector<Order> decode_orders(const InputMap& map, std::string_view bytes);

struct Batch {
  std::uint64_t tick = 0;  ///< They are to be given to the world as it is after this one.
  std::string orders;
  std::string own_orders;  ///< For a client: the same, with its own handles. They are not sent.
};

class Outbox {
 public:
  /// `tick` never goes back.
  Result<> add(std::uint64_t tick, std::string_view order, std::string_view own_order = {});
  /// Appends the batches from `first` on, as many as fit. Gives the tick before which it has none
  /// that is unsent, which is at most `horizon`. What has been written is never added to.
  std::uint64_t write(ByteWriter& writer, std::uint64_t first, std::uint64_t horizon);
  /// Forgets those before this number.
  void settle(std::uint64_t count);

  [[nodiscard]] const std::deque<Batch>& batches() const { return batches_; }
  /// The number of the first of them.
  [[nodiscard]] std::uint64_t first() const { return first_; }

 private:
  std::deque<Batch> batches_;
  std::uint64_t first_ = 0;
  bool open_ = false;
};

/// The host's end. A guest that sends more than a player could has the excess left empty.
class Inbox {
 public:
  /// Gives the batches that are new, in order. None is for a tick later than `latest`.
  std::vector<Batch> read(ByteReader& reader, std::uint64_t latest, double now,
                          std::uint64_t& refused);
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  std::uint64_t count_ = 0;
  double spent_until_ = 0;
};

}  // namespace orrery::netplay
