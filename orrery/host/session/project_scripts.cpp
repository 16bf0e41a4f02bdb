#include <orrery/host/project/trust.hpp>
#include <orrery/host/session/project_registry.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/sim/script/sdk.hpp>

namespace orrery {

ScriptSetup script_setup(const Project& project, const SessionOptions& options,
                         std::optional<Error>* fault) {
  // With the project itself, a snapshot would keep its lock.
  const Project owner{
      .folder = Folder(options.staged_from.empty() ? project.folder.path() : options.staged_from),
      .id = project.id};
  ScriptSetup setup{.limits = options.script_limits,
                    .cache = project.cache_folder(),
                    .programs = options.program_folder,
                    .trust = [owner](std::string_view what) { return require_trust(owner, what); },
                    .log = options.log,
                    .game_folder = project.game_folder};
  const Result<> read =
      project.folder.read(script_settings_path).and_then([&](const std::string& text) {
        return read_script_settings(text, setup);
      });
  if (!read && read.error().code != "missing_file" && fault != nullptr) {
    *fault = read.error();
  }
  return setup;
}

Result<std::vector<std::string>> write_sdk(const Project& project,
                                           std::span<const Module> modules) {
  ORRERY_TRY_ASSIGN(const ProjectRegistry made, make_project_registry(project, modules));
  if (made.fault) {
    return fail(*made.fault);
  }
  std::vector<std::string> written;
  for (SdkFile& file : make_sdk(*made.registry)) {
    const Result<std::string> old = project.folder.read(file.path);
    if (old ? !file.is_users && *old != file.text : old.error().code == "missing_file") {
      ORRERY_TRY(project.folder.write(file.path, file.text));
      written.push_back(std::move(file.path));
    }
  }
  return written;
}

}  // namespace orrery
