#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/host/session/project_registry.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/sim/script/sdk.hpp>

namespace orrery {
namespace {

/// There are hundreds of bindings, and one that a power cut tears is mended by the next write_sdk.
/// So a new one does not wait for the disk.
Result<> write_new_binding(const Folder& folder, const SdkFile& binding, const std::string& place) {
  ORRERY_TRY(folder.check_writable(binding.path));
  ORRERY_TRY(make_folder(parent_path(place)));
  Result<File> file = File::open(place, File::Mode::create);
  return file && file->write(0, binding.text) ? Result<>()
                                              : folder.write(binding.path, binding.text);
}

}  // namespace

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
    // Folder::read would list each folder on the way, and look for a name like a missing one.
    const Result<std::string> place = project.folder.resolve(file.path);
    if (!place) {
      continue;
    }
    const bool exists = is_file(*place);
    if (!exists || (!file.is_users && read_file(*place).value_or(file.text) != file.text)) {
      ORRERY_TRY(exists || file.is_users ? project.folder.write(file.path, file.text)
                                         : write_new_binding(project.folder, file, *place));
      written.push_back(std::move(file.path));
    }
  }
  return written;
}

}  // namespace orrery
