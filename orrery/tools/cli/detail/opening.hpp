#pragma once

#include <orrery/host/control/server.hpp>
#include <orrery/tools/cli/detail/arguments.hpp>

namespace orrery::detail {

/// What a session needs to be as the arguments say, with every command of the toolkit.
struct Setup {
  explicit Setup(const Arguments& arguments);

  std::shared_ptr<Screen> screen;
  SessionOptions options;
};

struct Opened {
  std::shared_ptr<Screen> screen;
  std::unique_ptr<Session> session;
};

enum class Door : std::uint8_t {
  direct,
  piped,   ///< It opens a scene that loads only in part, and follows changes to files.
  served,  ///< Likewise, and even a scene that does not load. It has fewer worlds, and a clock.
};

Result<Opened> open_session(const Arguments& arguments, Door door = Door::direct);

Result<std::unique_ptr<ControlServer>> start_server(const Arguments& arguments, Session& session);

}  // namespace orrery::detail
