#pragma once

#include <orrery/host/netplay/detail/messages.hpp>
#include <orrery/host/netplay/detail/wire.hpp>
#include <orrery/host/netplay/options.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/net/calls.hpp>
#include <orrery/world/sound/cues.hpp>

namespace orrery::netplay {

/// What the parts of one process's game share.
struct Table {
  Table(Session& owner, transport::Endpoint endpoint, std::function<double()> clock)
      : session(owner), wire(std::move(endpoint), std::move(clock)) {}

  Session& session;
  Wire wire;
  NetOptions options;
  std::optional<transport::Key> key;
  std::optional<std::uint64_t> last_tick;
  net::NetworkSettings settings;
  InputMap actions;
  std::uint32_t rate = 60;

  std::optional<net::Mode> mode;  ///< A guest learns it from its host.
  std::uint32_t player = 0;
  std::string waiting;  ///< For what, in words. It is empty while the game runs.
  std::string ended;    ///< Why, if it has.
  double pace = 1;
  bool shows_figures = false;

  // For the view, since it last looked.
  std::vector<SoundCue> cues;
  std::vector<Value> received;

  bool records = false;
  std::optional<Recorder> recorder;
  std::uint64_t malformed_messages = 0;
  std::uint64_t refused_commands = 0;
  std::vector<Value> desyncs;

  void log(Severity severity, std::string_view message, Value fields = {}) const {
    session.options().log.write(severity, "net", message, std::move(fields));
  }
  /// Notes the game's calls to this player in the tick that `world` has just played.
  void hear_calls(const WorldView& world);
  /// Steps the main world, and records that.
  Result<> step(SessionCall& call);
};

/// One of the ways to be in a game: as a host or a guest, with rollback or with a server.
class Side {
 public:
  virtual ~Side() = default;

  virtual Result<> hear(SessionCall& call, const Arrival& arrival) = 0;
  virtual Result<> tick(SessionCall& call) = 0;
  /// The world to show, before anything is hidden.
  virtual World& present(World& main) = 0;
  /// A command of this process's user. The arguments are an object, and name the player.
  virtual Result<Value> give(SessionCall& call, const Command& command, const Value& arguments) = 0;
  virtual void add_status(Value& status) const = 0;
  virtual Result<> kick(SessionCall& call, std::uint32_t player);
};

/// For net.status.
Value link_value(const transport::LinkStatistics& link);

/// The error for a command that cannot be run in such a game.
Failure networked_refusal(std::string_view command, std::string_view hint);

}  // namespace orrery::netplay
