#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/workbench/recovery.hpp>

#include <filesystem>

namespace orrery::editor {
namespace {

constexpr std::string_view autosaves = ".orrery/local/autosave";
constexpr std::string_view left_behind = ".orrery/local/recovered";

std::vector<std::string> files_below(const Folder& project, std::string_view folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  const std::string root = project.resolve(folder).value_or("");
  std::error_code error;
  for (fs::recursive_directory_iterator it(root, error), end; !error && it != end;
       it.increment(error)) {
    if (is_file(it->path()) && !is_temporary_name(it->path().filename().string())) {
      paths.push_back(it->path().lexically_relative(root));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

void remove_copy(const Folder& project, const std::string& path) {
  std::ignore = std::remove(project.resolve(path).value_or("").c_str());
}

std::string autosave_of(std::string_view scene) {
  return format_text("{}/{}", autosaves, scene);
}

}  // namespace

Recovery::Recovery(const Project& project, Log log)
    : folder_(project.folder), log_(std::move(log)), enabled_(!project.read_only()) {
  if (!enabled_) {
    return;
  }
  for (const std::string& scene : files_below(folder_, autosaves)) {
    withdraw(scene);
    if (folder_.read(autosave_of(scene)).and_then([&](const std::string& text) {
          return folder_.write(offered_copy(scene), text);
        })) {
      remove_copy(folder_, autosave_of(scene));
    }
  }
  offered_ = files_below(folder_, left_behind);
}

std::string Recovery::offered_copy(std::string_view scene) {
  return format_text("{}/{}", left_behind, scene);
}

void Recovery::withdraw(const std::string& scene) {
  if (folder_.read(offered_copy(scene)).and_then([&](const std::string& text) {
        return keep_backup(folder_, scene, text);
      })) {
    remove_copy(folder_, offered_copy(scene));
  }
  std::erase(offered_, std::string(scene));
}

void Recovery::drop(const std::string& scene) {
  writer_.add([this, scene](const std::stop_token&) {
    remove_copy(folder_, autosave_of(scene));
    return nullptr;
  });
}

void Recovery::follow(std::span<const OpenScene> scenes, double delay) {
  writer_.finish();
  std::erase_if(revisions_, [&](const auto& copy) {
    const bool wanted = std::ranges::any_of(scenes, [&](const OpenScene& scene) {
      return scene.unsaved && scene.document.path == copy.first;
    });
    if (!wanted) {
      drop(copy.first);
    }
    return !wanted;
  });
  const auto is_behind = [&](const OpenScene& scene) {
    const auto copy = revisions_.find(scene.document.path);
    return scene.unsaved && (copy == revisions_.end() || copy->second != scene.document.revision);
  };
  if (!enabled_ || std::ranges::none_of(scenes, is_behind)) {
    behind_since_.reset();
    return;
  }
  behind_since_ = behind_since_.value_or(wall_seconds());
  if (wall_seconds() - *behind_since_ < delay || !writer_.idle()) {
    return;
  }
  for (const OpenScene& scene : scenes | std::views::filter(is_behind)) {
    revisions_[scene.document.path] = scene.document.revision;
    writer_.add([this, document = scene.document](const std::stop_token&) {
      const std::string text = write_resource({document.id, save_scene(document.world)},
                                              scene_kind_of(document.path), scene_version);
      if (const Result<> written = folder_.write(autosave_of(document.path), text); !written) {
        log_.write(Severity::warning, "editor", fail(written.error()).within("autosave").error());
      }
      return nullptr;
    });
  }
  behind_since_.reset();
}

void Recovery::clear() {
  for (follow({}, 0); !writer_.idle(); sleep_seconds(0.002)) {
    writer_.finish();
  }
}

}  // namespace orrery::editor
