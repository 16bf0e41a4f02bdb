#pragma once

#include <orrery/host/netplay/detail/inputs.hpp>
#include <orrery/host/netplay/detail/side.hpp>

#include <map>

namespace orrery::netplay {

struct Visitor {
  PeerId peer = 0;
  transport::Claims claims;
  double since = 0;
  bool greeted = false;
  bool ready = false;  ///< From then on it is in the game.
  std::uint32_t player = 0;
  Inbox inbox;

  /// "player 2"
  [[nodiscard]] std::string label() const;
};

/// What both kinds of host do: it lets guests in, gives them seats, and sees them out.
class Host : public Side {
 public:
  explicit Host(Table& table) : table_(table) {}

  /// Seats its own player.
  Result<> begin(SessionCall& call);
  Result<> hear(SessionCall& call, const Arrival& arrival) final;
  Result<> tick(SessionCall& call) final;
  void add_status(Value& status) const override;
  Result<> kick(SessionCall& call, std::uint32_t player) final;

 protected:
  /// `baseline` is what it said that it has of the scene.
  virtual Result<> admit(SessionCall& call, const Visitor& visitor, std::uint64_t baseline) = 0;
  virtual void release(const Visitor& visitor) = 0;
  /// From one who is ready. A message that makes no sense fails the reader.
  virtual void hear_from(SessionCall& call, Visitor& visitor, Topic topic, ByteReader& reader) = 0;
  /// On the host's own authority.
  virtual Result<> decree(SessionCall& call, std::string_view method, const Value& arguments) = 0;
  /// One tick's work. True once the last tick has been played, and each guest has all of it.
  virtual Result<bool> play(SessionCall& call) = 0;
  virtual void add_visitor_status(const Visitor& visitor, Value& status) const = 0;

  /// `visitor` is gone afterwards.
  Result<> dismiss(SessionCall& call, PeerId peer, const Error& why);
  [[nodiscard]] bool running() const { return table_.waiting.empty(); }

  // NOLINTBEGIN(readability-identifier-naming): they are the two kinds' own.
  Table& table_;
  std::map<PeerId, Visitor> visitors_;
  // NOLINTEND(readability-identifier-naming)

 private:
  Result<> greet(SessionCall& call, Visitor& visitor, ByteReader& reader);
  [[nodiscard]] Result<std::uint32_t> seat_for(const Visitor& visitor, std::uint32_t wanted) const;
  [[nodiscard]] const Visitor* holder_of(std::uint32_t player) const;
  Result<> dismiss_idlers(SessionCall& call);

  std::map<std::uint32_t, std::uint64_t> last_holders_;  ///< Claims::id, by seat.
  std::optional<double> last_tick_at_;
};

}  // namespace orrery::netplay
