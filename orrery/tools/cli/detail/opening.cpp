#include <orrery/host/diagnostics/project_log.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/cli/detail/opening.hpp>

namespace orrery::detail {
namespace {

Locking locking_for(const Arguments& arguments, Door door) {
  if (arguments.read_only) {
    return Locking::never;
  }
  if (door == Door::direct) {
    return Locking::passing;
  }
  return door == Door::piped ? Locking::on_first_write : Locking::at_once;
}

LoaderOptions toolkit_options(const Arguments& arguments) {
  LoaderOptions options = loader_options(arguments);
  options.modules = [](const std::shared_ptr<Screen>& screen) { return toolkit_modules(screen); };
  return options;
}

}  // namespace

LoaderOptions loader_options(const Arguments& arguments) {
  LoaderOptions options{.game = arguments.game,
                        .threads = static_cast<unsigned>(arguments.threads),
                        .log = standard_error_log(),
                        .screen = arguments.screen_options(),
                        .session = {.scene = arguments.scene, .seed = arguments.seed}};
  options.session.script_limits.enabled = !arguments.safe_mode;
  if (arguments.history_megabytes) {
    options.session.history_bytes = *arguments.history_megabytes << 20;
  }
  return options;
}

Setup::Setup(const Arguments& arguments, const Project& project)
    : loader(project, toolkit_options(arguments)) {}

std::vector<Module> known_modules(const Arguments& arguments) {
  return with_game(all_modules(), arguments.game);
}

Result<Opened> open_session(const Arguments& arguments, Door door, bool plays) {
  ORRERY_TRY_ASSIGN(Project project, open_project(arguments.folder, locking_for(arguments, door)));
  project.uses_cache = !arguments.safe_mode;
  LoaderOptions options = toolkit_options(arguments);
  options.plays = plays;
  // A run that is recorded or checked, or that races to its end, is of the files that it began
  // with.
  const bool pinned =
      arguments.sync_test || !arguments.record.empty() || (arguments.headless && arguments.ticks);
  options.session.watch = (door != Door::direct || !pinned) && !arguments.is_networked();
  options.session.keep_faults = door != Door::direct;
  if (door == Door::served) {
    options.session.open_broken = true;
    options.session.most_worlds = arguments.most_worlds.value_or(256);
  }
  auto loader = std::make_unique<Loader>(std::move(project), std::move(options));
  log_project_warnings(loader->project(), door == Door::served, loader->session_options().log);
  ORRERY_TRY(loader->open());
  loader->session().playback().available = door == Door::served;
  return loader;
}

Result<std::unique_ptr<ControlServer>> start_server(const Arguments& arguments, Session& session) {
  ServerOptions options;
  options.address = arguments.address.empty() ? options.address : arguments.address;
  options.port = static_cast<int>(arguments.port);
  if (arguments.rate) {
    options.requests_per_second = static_cast<double>(*arguments.rate);
  }
  return ControlServer::start(session, options);
}

}  // namespace orrery::detail
