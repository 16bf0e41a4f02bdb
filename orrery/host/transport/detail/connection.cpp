#include <orrery/host/transport/detail/connection.hpp>
#include <orrery/host/transport/detail/handshake.hpp>
#include <orrery/host/transport/socket.hpp>

#include <cmath>

namespace orrery::transport {
namespace {

enum class FrameKind : std::uint8_t { ping, piece, whole, fragment, farewell };

constexpr std::size_t sealed_header = 5;
constexpr std::size_t udp_headers = 28;
constexpr std::size_t largest_frame_header = 16;
constexpr double seconds_between_pings = 0.2;
/// An unreliable message that has waited this long is of no more use.
constexpr double seconds_to_go_stale = 0.5;
constexpr double seconds_to_remember = 4;
constexpr int most_owed = 16;
// What waits for a game that is not looking.
constexpr std::size_t most_received = 8192;
constexpr std::size_t most_received_bytes = std::size_t{4} << 20;

bool has_room(const ByteWriter& writer, std::size_t bytes) {
  return writer.bytes().size() + largest_frame_header + bytes + sizeof(Tag) <= largest_datagram;
}

/// What a peer says may reach a terminal or a log.
std::string printable(std::string_view text) {
  std::string kept(text);
  std::ranges::replace_if(kept, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return kept;
}

}  // namespace

bool Connection::is_fresh(std::uint32_t number) const {
  return number > highest_ || (highest_ - number < seen_.size() && !seen_[highest_ - number]);
}

void Connection::note_received(std::uint32_t number, double now) {
  if (number > highest_) {
    seen_ <<= number - std::exchange(highest_, number);
    highest_at_ = now;
  }
  seen_.set(highest_ - number);
}

Connection::Fault Connection::receive(std::string_view packet, double now) {
  const auto number = ByteReader(packet.substr(1)).read<std::uint32_t>();
  const std::optional<std::string> plain = unseal(packet, sealed_header, keys_.receiving, number);
  if (!plain) {
    return &Drops::forged;
  }
  if (!is_fresh(number)) {
    return &Drops::replayed;
  }
  heard_at_ = now;
  counts_.bytes_received += packet.size() + udp_headers;
  ByteReader reader(*plain);
  read_acknowledgements(reader, now);
  // It is not acknowledged, so what is reliable in it comes again.
  if (!packets_in_.admit(now, packets_per_second, packets_per_second / 2) ||
      received_.size() >= most_received || received_bytes_ >= most_received_bytes) {
    return &Drops::flooding;
  }
  note_received(number, now);
  if (!reader.rest().empty() && owed_++ == 0) {
    owed_since_ = now;
  }
  Fault fault = nullptr;
  while (!reader.rest().empty() && fault == nullptr) {
    fault = read_frame(reader);
  }
  return reader.failed() ? &Drops::malformed : fault;
}

void Connection::read_acknowledgements(ByteReader& reader, double now) {
  const auto highest = reader.read<std::uint32_t>();
  const auto before = reader.read<std::uint64_t>();
  const auto milliseconds = reader.read<std::uint8_t>();
  const auto first =
      std::ranges::lower_bound(sent_, highest - std::min(highest, 64U), {}, &SentPacket::number);
  for (auto packet = first; packet != sent_.end() && packet->number <= highest; ++packet) {
    const std::uint32_t age = highest - packet->number;
    if ((age > 0 && (before >> (age - 1) & 1U) == 0) || std::exchange(packet->arrived, true)) {
      continue;
    }
    if (age == 0 && milliseconds < UINT8_MAX) {
      pace_.measured(std::max(now - packet->time - milliseconds / 1000.0, 0.0), now);
    }
    if (packet->lost) {
      pace_.found();
    }
    pace_.delivered(packet->size);
    for (const std::uint64_t piece : packet->pieces) {
      reliable_out_.acknowledged(piece);
    }
  }
}

Connection::Fault Connection::read_frame(ByteReader& reader) {
  switch (FrameKind{reader.read<std::uint8_t>()}) {
    case FrameKind::ping:
      return nullptr;
    case FrameKind::whole:
      if (const std::string_view bytes = reader.read_string(); !reader.failed()) {
        deliver(Channel::unreliable, std::string(bytes));
      }
      return nullptr;
    case FrameKind::fragment: {
      Fragment fragment{reader.read_count(), reader.read_count(), reader.read_count(),
                        std::string(reader.read_string())};
      if (fragment.count > most_fragments) {
        return &Drops::oversized;
      }
      if (fragment.index >= fragment.count || fragment.bytes.empty()) {
        return &Drops::malformed;
      }
      if (std::optional<std::string> whole = reassembler_.add(std::move(fragment))) {
        deliver(Channel::unreliable, *std::move(whole));
      }
      return nullptr;
    }
    case FrameKind::piece: {
      const std::uint64_t marked = reader.read_count();
      const Piece piece{marked >> 1, (marked & 1U) != 0, reader.read_string()};
      std::vector<std::string> messages;
      if (!reader.failed() && !reliable_in_.add(piece, largest_incoming, messages)) {
        ending_ = {"too_large", format_text("a message was longer than {} bytes", largest_incoming),
                   "Send less at once."};
        return &Drops::oversized;
      }
      for (std::string& message : messages) {
        deliver(Channel::reliable, std::move(message));
      }
      return nullptr;
    }
    case FrameKind::farewell:
      ending_ = {printable(reader.read_string()), printable(reader.read_string()),
                 printable(reader.read_string())};
      return nullptr;
    default:
      return &Drops::malformed;
  }
}

void Connection::deliver(Channel channel, std::string bytes) {
  received_bytes_ += bytes.size();
  received_.push_back({channel, std::move(bytes)});
}

std::vector<Connection::Received> Connection::take_received() {
  received_bytes_ = 0;
  return std::exchange(received_, {});
}

bool Connection::send(Channel channel, std::string_view message, double now) {
  if (channel == Channel::reliable) {
    reliable_out_.add(message);
    return true;
  }
  if (message.size() > largest_unreliable || unreliable_bytes_ > largest_unreliable) {
    pace_.held_back();
    return false;
  }
  last_fragmented_ += message.size() > largest_piece ? 1 : 0;
  for (Fragment& fragment : fragments_of(last_fragmented_, message)) {
    unreliable_bytes_ += fragment.bytes.size() + 1;
    unreliable_out_.emplace_back(now, std::move(fragment));
  }
  return true;
}

void Connection::find_losses(double now) {
  for (SentPacket& packet : sent_) {
    if (packet.time + pace_.timeout() > now) {
      break;
    }
    if (!packet.arrived && !std::exchange(packet.lost, true)) {
      pace_.lost();
      for (const std::uint64_t piece : packet.pieces) {
        reliable_out_.lost(piece);
      }
    }
  }
  // An acknowledgement reaches only 64 packets back, so one that is older has had its last chance.
  while (!sent_.empty() &&
         (sent_.front().arrived ||
          (sent_.front().lost && (sent_.front().time + seconds_to_remember < now ||
                                  sent_.size() > 4 * reliable_window)))) {
    sent_.pop_front();
  }
}

void Connection::measure_rates(double now) {
  if (const double seconds = now - counted_at_; seconds >= 1) {
    counts_.sending = static_cast<double>(counts_.bytes_sent - counted_.bytes_sent) / seconds;
    counts_.receiving =
        static_cast<double>(counts_.bytes_received - counted_.bytes_received) / seconds;
    counted_ = counts_;
    counted_at_ = now;
  }
}

ByteWriter Connection::begin_packet(double now) {
  ByteWriter writer;
  writer.write(std::to_underlying(PacketKind::sealed));
  writer.write(++last_number_);
  writer.write(highest_);
  writer.write<std::uint64_t>((seen_ >> 1 & decltype(seen_)(UINT64_MAX)).to_ullong());
  writer.write(static_cast<std::uint8_t>(std::min((now - highest_at_) * 1000, double{UINT8_MAX})));
  owed_ = 0;
  return writer;
}

std::string Connection::end_packet(ByteWriter writer) {
  std::string packet = std::move(writer).take();
  seal(packet, sealed_header, keys_.sending, last_number_);
  counts_.bytes_sent += packet.size() + udp_headers;
  return packet;
}

void Connection::write_pieces(ByteWriter& writer, std::vector<std::uint64_t>& numbers) {
  for (auto piece = reliable_out_.due(); piece && has_room(writer, piece->bytes.size());
       piece = reliable_out_.due()) {
    writer.write(std::to_underlying(FrameKind::piece));
    writer.write_count(piece->number << 1 | (piece->last ? 1U : 0U));
    writer.write_string(piece->bytes);
    numbers.push_back(piece->number);
    counts_.resent += reliable_out_.sent(piece->number) ? 1 : 0;
  }
}

void Connection::write_fragments(ByteWriter& writer) {
  for (; !unreliable_out_.empty(); unreliable_out_.pop_front()) {
    const Fragment& fragment = unreliable_out_.front().second;
    if (!has_room(writer, fragment.bytes.size())) {
      return;
    }
    writer.write(std::to_underlying(fragment.count > 1 ? FrameKind::fragment : FrameKind::whole));
    if (fragment.count > 1) {
      writer.write_count(fragment.message);
      writer.write_count(fragment.index);
      writer.write_count(fragment.count);
    }
    writer.write_string(fragment.bytes);
    unreliable_bytes_ -= fragment.bytes.size() + 1;
  }
}

void Connection::transmit(double now, FunctionRef<void(std::string_view)> output) {
  // With a number used twice, the cipher would give both packets away.
  if (last_number_ > UINT32_MAX - 1'000'000) {
    ending_ = {"connection_lost", "the connection has used up its keys", "Join again."};
    return;
  }
  find_losses(now);
  measure_rates(now);
  pace_.update(now);
  const double rate = pace_.bytes_per_second();
  bytes_out_.refill(now, rate, std::max(rate / 20, 4.0 * largest_datagram));
  for (; !unreliable_out_.empty() && unreliable_out_.front().first + seconds_to_go_stale < now;
       unreliable_out_.pop_front()) {
    unreliable_bytes_ -= unreliable_out_.front().second.bytes.size() + 1;
  }
  const auto has_data = [&] { return !unreliable_out_.empty() || reliable_out_.due(); };
  while ((has_data() && bytes_out_.left() > 0) || now >= spoke_at_ + seconds_between_pings) {
    ByteWriter writer = begin_packet(now);
    SentPacket sent{last_number_, now};
    if (!has_data() || bytes_out_.left() <= 0) {
      writer.write(std::to_underlying(FrameKind::ping));
    } else if (last_number_ % 2 == 0) {
      // They take turns to go first, so that neither starves the other.
      write_pieces(writer, sent.pieces);
      write_fragments(writer);
    } else {
      write_fragments(writer);
      write_pieces(writer, sent.pieces);
    }
    const std::string packet = end_packet(std::move(writer));
    sent.size = packet.size() + udp_headers;
    bytes_out_.spend(static_cast<double>(sent.size));
    sent_.push_back(std::move(sent));
    spoke_at_ = now;
    output(packet);
  }
  if (has_data()) {
    pace_.held_back();
  }
  if (owed_ >= most_owed || (owed_ > 0 && now >= owed_since_ + Pace::acknowledgement_delay)) {
    output(end_packet(begin_packet(now)));
  }
}

std::string Connection::farewell(const Error& why, double now) {
  ByteWriter writer = begin_packet(now);
  writer.write(std::to_underlying(FrameKind::farewell));
  writer.write_string(std::string_view(why.code).substr(0, 64));
  writer.write_string(std::string_view(why.message).substr(0, 600));
  writer.write_string(std::string_view(why.hint).substr(0, 300));
  return end_packet(std::move(writer));
}

LinkStatistics Connection::statistics(double now) const {
  LinkStatistics statistics = counts_;
  statistics.round_trip = pace_.round_trip();
  statistics.jitter = pace_.jitter();
  statistics.loss = pace_.loss();
  statistics.allowed = pace_.bytes_per_second();
  statistics.silence = now - heard_at_;
  statistics.bytes_waiting = reliable_out_.bytes() + unreliable_bytes_;
  return statistics;
}

}  // namespace orrery::transport
