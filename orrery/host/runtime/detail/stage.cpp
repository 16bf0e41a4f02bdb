#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/deadline.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/runtime/detail/stage.hpp>

#include <filesystem>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;

/// Makes it, and holds its lock.
Result<File> claim_folder(const std::string& path) {
  ORRERY_TRY(make_folder(path));
  ORRERY_TRY_ASSIGN(File folder, File::open(path, File::Mode::folder));
  std::ignore = folder.try_lock();
  return folder;
}

/// A link is copied as the file that it leads to, unless that is outside `from`.
Result<> copy_tree(const std::string& from, const std::string& to, const std::stop_token& cancel,
                   bool (*left_out)(std::string_view path) = nullptr) {
  const Folder root(from);
  std::error_code error;
  for (fs::recursive_directory_iterator it(from, error), end; !error && it != end;
       it.increment(error)) {
    ORRERY_TRY(Deadline{.cancel = cancel}.check());
    const std::string path = it->path().lexically_relative(from).string();
    if (file_name(path) == ".git" || (left_out != nullptr && left_out(path)) ||
        is_export_folder(it->path().string())) {
      it.disable_recursion_pending();
    } else if (const auto source = root.resolve(path); source && is_file(*source)) {
      const std::string target = format_text("{}/{}", to, path);
      ORRERY_TRY(make_folder(parent_path(target)));
      if (!fs::copy_file(*source, target, error)) {
        break;
      }
    }
  }
  if (error) {
    return fail("write_failed", "cannot copy '{}' to '{}': {}", from, to, error.message())
        .hint("Make room on the disk, or play in the viewport or in a window.");
  }
  return {};
}

}  // namespace

PlayFolder::PlayFolder(const Project& project)
    : temp_(project.temp_folder()),
      path_(format_text("{}/play/{}", temp_, to_hex(system_entropy()))),
      lock_(claim_folder(path_)) {
  for (const std::string& name : list_folder(temp_ + "/play")) {
    const std::string other = format_text("{}/play/{}", temp_, name);
    if (auto folder = File::open(other, File::Mode::folder);
        other != path_ && folder && folder->try_lock()) {
      std::error_code ignored;
      fs::remove_all(other, ignored);
    }
  }
}

PlayFolder::~PlayFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string PlayFolder::keep(std::string_view name, std::string_view bytes) const {
  const std::string path = format_text("{}/crashes/{}", temp_, name);
  return write_file(path, bytes) ? path : "";
}

Result<> stage_project(const Project& project, const Document& scene, const std::string& stage,
                       const std::stop_token& cancel) {
  ORRERY_TRY(copy_tree(project.folder.path(), stage, cancel, is_engine_path));
  const Folder staged(stage);
  const Mounts& mounts = project.folder.mounts();
  Value packages = Value::object();
  for (const Mount& package : mounts.packages) {
    const std::string inside = format_text("mounted/{}", package.name);
    ORRERY_TRY(copy_tree(package.folder, format_text("{}/{}", stage, inside), cancel));
    packages.set(package.name, inside);
  }
  if (!mounts.packages.empty()) {
    ORRERY_TRY(set_settings(staged, Value::object({{"packages", packages}})));
  }
  // Without it the game imports again, and is otherwise the same. A C++ game is built already.
  std::ignore = copy_tree(project.cache_folder(), stage + "/cache", cancel,
                          [](std::string_view path) { return path == "game"; });
  return staged.write(scene.path, write_resource({scene.id, save_scene(scene.world)},
                                                 scene_kind_of(scene.path), scene_version));
}

}  // namespace orrery::detail
