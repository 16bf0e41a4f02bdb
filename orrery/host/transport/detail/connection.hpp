#pragma once

// Two ends that share keys. Each packet has a number that is used once, and is sealed with it:
//
//     kind, number | the highest number received, 64 bits for those before, how long it waited,
//                  | frames | tag
//
// So a number proves a packet fresh, and an acknowledgement names one sending, which makes each a
// true measure of the round trip. A packet is never sent again: its reliable pieces are.

#include <orrery/base/core/function_ref.hpp>
#include <orrery/host/transport/detail/channels.hpp>
#include <orrery/host/transport/detail/crypto.hpp>
#include <orrery/host/transport/detail/pace.hpp>

#include <bitset>

namespace orrery::transport {

class Connection {
 public:
  struct Received {
    Channel channel;
    std::string bytes;
  };
  /// The count to raise, or null if the packet was good.
  using Fault = std::uint64_t Drops::*;

  Connection(const SessionKeys& keys, double now) : keys_(keys), counted_at_(now), heard_at_(now) {}

  std::size_t largest_incoming = largest_unreliable;
  double packets_per_second = 20'000;  ///< More than this from the peer is a flood.

  Fault receive(std::string_view packet, double now);
  std::vector<Received> take_received();

  /// False if it is unreliable, and there is no room for it.
  bool send(Channel channel, std::string_view message, double now);
  void want_more() { pace_.held_back(); }
  /// Gives `output` the packets that are due.
  void transmit(double now, FunctionRef<void(std::string_view)> output);
  /// One that ends the connection, and says why.
  std::string farewell(const Error& why, double now);

  /// Why the peer has gone, or has to.
  [[nodiscard]] const std::optional<Error>& ending() const { return ending_; }
  [[nodiscard]] bool all_delivered() const { return reliable_out_.empty(); }
  [[nodiscard]] LinkStatistics statistics(double now) const;

 private:
  struct SentPacket {
    std::uint32_t number = 0;
    double time = 0;
    std::size_t size = 0;
    std::vector<std::uint64_t> pieces;
    bool lost = false;
    bool arrived = false;
  };

  [[nodiscard]] bool is_fresh(std::uint32_t number) const;
  void note_received(std::uint32_t number, double now);
  void read_acknowledgements(ByteReader& reader, double now);
  Fault read_frame(ByteReader& reader);
  void deliver(Channel channel, std::string bytes);

  void find_losses(double now);
  void measure_rates(double now);
  ByteWriter begin_packet(double now);
  std::string end_packet(ByteWriter writer);
  void write_pieces(ByteWriter& writer, std::vector<std::uint64_t>& numbers);
  void write_fragments(ByteWriter& writer);

  SessionKeys keys_;
  Pace pace_;
  LinkStatistics counts_;
  LinkStatistics counted_;  ///< As they were when the rates were last worked out.
  double counted_at_;
  std::optional<Error> ending_;

  // Inwards.
  std::uint32_t highest_ = 0;
  std::bitset<1024> seen_;  ///< Bit N is for the number highest_ - N.
  double highest_at_ = 0;
  double heard_at_;
  Allowance packets_in_;
  int owed_ = 0;  ///< Acknowledgements.
  double owed_since_ = 0;
  ReliableReceiver reliable_in_;
  Reassembler reassembler_;
  std::vector<Received> received_;
  std::size_t received_bytes_ = 0;

  // Outwards.
  std::uint32_t last_number_ = 0;
  std::deque<SentPacket> sent_;  ///< Those with frames. A lost one stays, as it may only be late.
  double spoke_at_ = -1e9;
  Allowance bytes_out_;
  ReliableSender reliable_out_;
  std::deque<std::pair<double, Fragment>> unreliable_out_;
  std::size_t unreliable_bytes_ = 0;
  std::uint64_t last_fragmented_ = 0;
};

}  // namespace orrery::transport
