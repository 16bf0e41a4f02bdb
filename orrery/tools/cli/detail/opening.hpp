#pragma once

#include <orrery/host/session/session.hpp>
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

enum class BrokenScene : std::uint8_t { refuse, allow };

Result<Opened> open_session(const Arguments& arguments, BrokenScene broken = BrokenScene::refuse);

}  // namespace orrery::detail
