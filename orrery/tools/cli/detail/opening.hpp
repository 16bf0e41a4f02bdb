#pragma once

#include <orrery/host/control/server.hpp>
#include <orrery/tools/cli/detail/arguments.hpp>

namespace orrery::detail {

/// What a session needs to be as the arguments say.
struct Setup {
  /// With every command of the toolkit.
  Setup(const Arguments& arguments, const Project& project);
  /// With no module beside the engine's own, so that a shipped game links none.
  static Setup bare(const Arguments& arguments, const Project& project);

  Log files;  ///< The project's logs/ alone, for an error that is reported anyway.
  std::shared_ptr<Screen> screen;
  SessionOptions options;

 private:
  Setup() = default;
};

struct Opened {
  std::shared_ptr<Screen> screen;
  std::unique_ptr<Session> session;
  Log files;
};

enum class Door : std::uint8_t {
  direct,  ///< It only plays, so it holds no lock.
  /// It opens a scene that loads only in part, follows changes to files, and takes the lock when it
  /// first changes a source.
  piped,
  /// Likewise, and even a scene that does not load. It locks at once, has fewer worlds, and a
  /// clock.
  served,
};

Result<Opened> open_session(const Arguments& arguments, Door door = Door::direct);

Result<std::unique_ptr<ControlServer>> start_server(const Arguments& arguments, Session& session);

}  // namespace orrery::detail
