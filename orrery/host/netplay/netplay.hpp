#pragma once

#include <orrery/host/netplay/options.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/transport/token.hpp>

// docs/multiplayer.md is the manual, and docs/multiplayer-protocol.md says how it works.

namespace orrery {

namespace netplay {
class Side;
struct Table;
}  // namespace netplay

/// What the program that plays says, where NetOptions are its user's.
struct NetSetup {
  std::optional<std::uint64_t> last_tick;
  bool records = false;
  /// In place of a UDP socket and the wall clock. With a clock, no thread keeps the link alive.
  std::unique_ptr<transport::Socket> socket;
  std::function<double()> clock;
};

/// A session's main world, in a game with other processes. While it lasts, a command that would
/// change that world comes here instead. Only one who holds the world may use it.
class Netplay final : public CommandRouter {
 public:
  /// It does not wait for anybody.
  static Result<std::unique_ptr<Netplay>> open(SessionCall& call, const NetOptions& options,
                                               NetSetup setup = {});
  Netplay(const Netplay&) = delete;
  Netplay& operator=(const Netplay&) = delete;
  ~Netplay();

  /// Null unless the session is in such a game.
  static Netplay* of(Session& session);

  /// Takes the place of Timeline::step, for one tick's time. An error ends the game.
  Result<> tick(SessionCall& call);
  /// How fast to call that, where 1 is the tick rate. It keeps this clock with the host's.
  [[nodiscard]] double pace() const;
  /// False while it waits for its host or for players, and once it has ended.
  [[nodiscard]] bool running() const;
  /// Whether the game has ended, and all has been said.
  [[nodiscard]] bool over() const;

  /// Who is at this machine: 0 for a spectator, and until the host has said.
  [[nodiscard]] std::uint32_t player() const;
  /// What that player is shown now. It is good until the next tick, and must not be stepped.
  World& shown(SessionCall& call);
  /// The game's calls to that player since the last time, as Overlay::received has them.
  std::vector<Value> take_received();

  /// What net.status gives.
  [[nodiscard]] Value status() const;
  /// A few lines for the player: always while it waits, and else if `detailed` or net.overlay.
  [[nodiscard]] std::string caption(bool detailed) const;
  /// With NetSetup::records: the bytes of a replay.
  [[nodiscard]] Result<std::string> recording() const;

  [[nodiscard]] Result<> check(const CommandInfo& command) const override;
  Result<Value> route(SessionCall& call, const Command& command, const Value& arguments) override;

  /// For the module's own commands.
  [[nodiscard]] netplay::Table& table() const { return *table_; }
  [[nodiscard]] netplay::Side& side() const { return *side_; }

 private:
  struct Own;

  explicit Netplay(std::unique_ptr<netplay::Table> table);
  Result<> advance(SessionCall& call);

  std::unique_ptr<netplay::Table> table_;
  std::unique_ptr<netplay::Side> side_;
  std::unique_ptr<Own> own_;
};

/// net.status, net.link, net.overlay, net.token and net.kick.
void register_netplay_commands(Registry& registry);

/// Claims::seat of a token that lets its holder only watch.
inline constexpr std::uint32_t spectators_seat = UINT32_MAX;

struct TokenOrder {
  std::uint32_t seat = 0;
  bool spectate = false;
  std::uint32_t minutes = 240;
};

void describe(Describer<TokenOrder>& type);

/// {"token", "expires"}
Value make_token(const transport::Key& key, const TokenOrder& order);

/// Reads the key in a file. With `makes`, one that is missing is made first.
Result<transport::Key> load_net_key(const std::string& path, bool makes);

}  // namespace orrery
