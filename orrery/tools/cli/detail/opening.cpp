#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/diagnostics/project_log.hpp>
#include <orrery/host/session/feed.hpp>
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

}  // namespace

Setup Setup::bare(const Arguments& arguments, const Project& project) {
  Setup setup;
  setup.files = start_project_log(project);
  SessionOptions& options = setup.options;
  options.scene = arguments.scene;
  options.seed = arguments.seed;
  options.script_limits.enabled = !arguments.safe_mode;
  options.scheduler = std::make_shared<Scheduler>(static_cast<unsigned>(arguments.threads));
  options.feed = std::make_shared<Feed>();
  options.log = log_to(options.feed, both_logs(standard_error_log(), setup.files));
  if (arguments.history_megabytes) {
    options.history_bytes = *arguments.history_megabytes << 20;
  }
  setup.screen = std::make_shared<Screen>(options.log, arguments.screen_options());
  return setup;
}

Setup::Setup(const Arguments& arguments, const Project& project) : Setup(bare(arguments, project)) {
  options.modules = toolkit_modules(screen);
}

Result<Opened> open_session(const Arguments& arguments, Door door) {
  ORRERY_TRY_ASSIGN(Project project, open_project(arguments.folder, locking_for(arguments, door)));
  project.uses_cache = !arguments.safe_mode;
  Setup setup(arguments, project);
  log_project_warnings(project, door == Door::served, setup.options.log);
  // A run that is recorded or checked, or that races to its end, is of the files that it began
  // with.
  const bool pinned =
      arguments.sync_test || !arguments.record.empty() || (arguments.headless && arguments.ticks);
  setup.options.watch = door != Door::direct || !pinned;
  setup.options.keep_faults = door != Door::direct;
  if (door == Door::served) {
    setup.options.open_broken = true;
    setup.options.most_worlds = arguments.most_worlds.value_or(256);
  }
  auto session = Session::open(std::move(project), std::move(setup.options));
  if (!session) {
    setup.files.write(Severity::error, "session", session.error());
    return fail(session.error());
  }
  (*session)->playback().available = door == Door::served;
  return Opened{setup.screen, *std::move(session), setup.files};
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
