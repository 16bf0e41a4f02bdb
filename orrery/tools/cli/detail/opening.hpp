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

/// A served session opens even with a broken scene, has fewer worlds, and has a clock.
enum class Door : std::uint8_t { direct, served };

Result<Opened> open_session(const Arguments& arguments, Door door = Door::direct);

Result<std::unique_ptr<ControlServer>> start_server(const Arguments& arguments, Session& session);

}  // namespace orrery::detail
