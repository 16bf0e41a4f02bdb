#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/host/netplay/options.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/view/quality/quality.hpp>
#include <orrery/view/window/window.hpp>

namespace orrery {

enum class PlayMode : std::uint8_t {
  viewport,    ///< Its frames come to this process, which sends it input.
  window,      ///< In a window of its own.
  standalone,  ///< Likewise, from a copy of the project that has all it needs, and never changes.
};

void describe(Describer<PlayMode>& type);

struct GameOptions {
  PlayMode mode = PlayMode::viewport;
  bool paused = false;
  bool safe_mode = false;
  std::optional<Quality> quality;
  double frames_per_second = 60;  ///< The most, in a viewport or in a guest's window.
  /// A game that makes no frame, or gives no answer, for this long is ended. With 0, none is.
  /// The time that a build of its scripts takes does not count.
  double hang_seconds = 15;
  std::string program_folder;  ///< If empty, beside this program.
  /// Such a game reloads no file, and cannot pause. A guest sends no world, and keeps no journal.
  NetOptions net;
  bool shows_link = false;  ///< What net.overlay starts as.
};

struct GameStatus {
  int process = 0;  ///< 0 until it has started.
  bool loaded = false;
  bool playing = false;
  bool mouse_captured = false;
  std::uint64_t tick = 0;
  std::uint64_t last_tick = 0;
  bool building = false;  ///< Whether scripts are being built, which the game may be waiting for.
  // In a game over a network.
  std::string address;           ///< Where its host listens.
  std::string waiting;           ///< What for, if it waits.
  std::uint64_t first_tick = 0;  ///< A replay may start later than 0.

  bool operator==(const GameStatus&) const = default;
};

struct GameEnding {
  enum class Cause : std::uint8_t { closed, failed, crashed, hung };
  Cause cause = Cause::closed;
  Error error;
  // After a crash or a hang. Each path is absolute, or empty if there is no such file.
  std::uint64_t tick = 0;
  std::string replay;
  std::string record;
};

/// What has happened since the last look.
struct GameNews {
  struct Reply {
    std::uint64_t ticket = 0;
    Result<Value> result;
  };

  GameStatus status;
  Snapshot world;  ///< A copy of the running world, if it has changed. It shows what `replies` did.
  std::vector<Reply> replies;
  std::vector<Value> log;  ///< As log_record_value has them.
  std::optional<GameEnding> ending;
};

/// A game that plays in orrery-runtime, or in its own program if it is in C++, from a document as
/// it stands. No call waits for the child or trusts it, so whatever the game does, this process
/// carries on.
class GameProcess {
 public:
  GameProcess(Project project, Document start, GameOptions options);
  GameProcess(const GameProcess&) = delete;
  GameProcess& operator=(const GameProcess&) = delete;
  /// Gives the game three seconds to end in good order.
  ~GameProcess();

  /// Runs a command in the game's session. Its reply has the ticket that this returns.
  std::uint64_t send(std::string_view method, Value params = Value::object());
  GameNews take_news();

  // For PlayMode::viewport.

  void resize(rhi::Size size);
  void add_input(const WindowEvents& events);
  /// What the game has put on the clipboard since the last call.
  std::string take_copied();
  std::optional<Image> take_frame();

 private:
  class Link;
  std::unique_ptr<Link> link_;
};

}  // namespace orrery
