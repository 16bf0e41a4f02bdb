#pragma once

#include <orrery/host/control/server.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/tools/cli/detail/arguments.hpp>

namespace orrery::detail {

/// As the arguments say, and with no commands yet, so that a shipped game links none by this.
LoaderOptions loader_options(const Arguments& arguments);
/// The toolkit's and the game's, for a verb that shows nothing.
std::vector<Module> known_modules(const Arguments& arguments);

/// For a verb that opens sessions itself, with every command of the toolkit.
struct Setup {
  Setup(const Arguments& arguments, const Project& project);

  Loader loader;
  const SessionOptions& options = loader.session_options();
};

using Opened = std::unique_ptr<Loader>;

enum class Door : std::uint8_t {
  direct,  ///< It only plays, so it holds no lock.
  /// It opens a scene that loads only in part, follows changes to files, and takes the lock when it
  /// first changes a source.
  piped,
  /// Likewise, and even a scene that does not load. It locks at once, has fewer worlds, and a
  /// clock.
  served,
};

/// `plays` is as in LoaderOptions.
Result<Opened> open_session(const Arguments& arguments, Door door, bool plays = false);

Result<std::unique_ptr<ControlServer>> start_server(const Arguments& arguments, Session& session);

}  // namespace orrery::detail
