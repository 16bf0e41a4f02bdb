#include <orrery/host/transport/detail/channels.hpp>

#include <algorithm>
#include <utility>

namespace orrery::transport {

void ReliableSender::add(std::string_view message) {
  bytes_ += message.size();
  do {
    const std::string_view piece = message.substr(0, largest_piece);
    message.remove_prefix(piece.size());
    pieces_.push_back({std::string(piece), message.empty()});
  } while (!message.empty());
}

std::optional<Piece> ReliableSender::due() const {
  const std::uint64_t number = lost_.empty() ? next_ : *lost_.begin();
  if (number - first_ >= std::min<std::uint64_t>(pieces_.size(), reliable_window)) {
    return std::nullopt;
  }
  const Kept& kept = pieces_[number - first_];
  return Piece{number, kept.last, kept.bytes};
}

bool ReliableSender::sent(std::uint64_t number) {
  next_ = std::max(next_, number + 1);
  return lost_.erase(number) > 0;
}

void ReliableSender::lost(std::uint64_t number) {
  if (number >= first_ && !pieces_[number - first_].arrived) {
    lost_.insert(number);
  }
}

void ReliableSender::acknowledged(std::uint64_t number) {
  if (number < first_) {
    return;
  }
  pieces_[number - first_].arrived = true;
  lost_.erase(number);
  for (; !pieces_.empty() && pieces_.front().arrived; ++first_) {
    bytes_ -= pieces_.front().bytes.size();
    pieces_.pop_front();
  }
}

bool ReliableReceiver::add(const Piece& piece, std::size_t largest,
                           std::vector<std::string>& messages) {
  if (piece.number >= next_ + reliable_window) {
    return false;
  }
  if (piece.number >= next_) {
    early_.try_emplace(piece.number, piece.bytes, piece.last);
  }
  for (; !early_.empty() && early_.begin()->first == next_; ++next_) {
    const auto [bytes, last] = std::move(early_.extract(early_.begin()).mapped());
    if (message_.size() + bytes.size() > largest) {
      return false;
    }
    message_ += bytes;
    if (last) {
      messages.push_back(std::exchange(message_, {}));
    }
  }
  return true;
}

std::vector<Fragment> fragments_of(std::uint64_t number, std::string_view message) {
  const std::size_t count =
      std::max<std::size_t>((message.size() + largest_piece - 1) / largest_piece, 1);
  std::vector<Fragment> fragments;
  fragments.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    fragments.push_back(
        {number, index, count, std::string(message.substr(index * largest_piece, largest_piece))});
  }
  return fragments;
}

std::optional<std::string> Reassembler::add(Fragment fragment) {
  Partial& partial = partials_[fragment.message % partials_.size()];
  if (fragment.message < partial.message) {
    return std::nullopt;
  }
  if (fragment.message > partial.message || partial.parts.size() != fragment.count) {
    partial = {fragment.message, std::vector<std::string>(fragment.count)};
  }
  partial.parts[fragment.index] = std::move(fragment.bytes);
  if (std::ranges::any_of(partial.parts, &std::string::empty)) {
    return std::nullopt;
  }
  std::string message;
  for (const std::string& part : std::exchange(partial.parts, {})) {
    message += part;
  }
  return message;
}

}  // namespace orrery::transport
