#include <orrery/base/core/embedded.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/project/detail/settings_files.hpp>

#include <algorithm>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> template_files();
std::span<const EmbeddedFile> sample_files();
}  // namespace detail

namespace {

std::string_view first_folder(const EmbeddedFile& file) {
  return file.path.substr(0, file.path.find('/'));
}

std::vector<EmbeddedFile> files_of_all_templates() {
  std::vector<EmbeddedFile> files(std::from_range, detail::template_files());
  files.append_range(detail::sample_files());
  return files;
}

/// Files directly under templates/ go into every project.
Result<std::vector<EmbeddedFile>> files_of_template(std::string_view name) {
  std::vector<EmbeddedFile> files;
  const std::vector<std::string_view> names = template_names();
  for (const EmbeddedFile& file : files_of_all_templates()) {
    if (!file.path.contains('/')) {
      files.push_back(file);
    } else if (first_folder(file) == name) {
      files.push_back({file.path.substr(name.size() + 1), file.bytes});
    }
  }
  if (!std::ranges::contains(names, name)) {
    return fail("unknown_template", "there is no template '{}'", name).hint(suggest(name, names));
  }
  return files;
}

}  // namespace

std::vector<std::string_view> template_names() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : files_of_all_templates()) {
    if (file.path.contains('/') && !std::ranges::contains(names, first_folder(file))) {
      names.push_back(first_folder(file));
    }
  }
  return names;
}

Result<Project> create_project(const std::string& path, std::string_view template_name) {
  ORRERY_TRY_ASSIGN(const std::vector<EmbeddedFile> files, files_of_template(template_name));
  std::vector<std::string> present = list_folder(path);
  std::erase(present, ".git");
  if (is_file(path) || !present.empty()) {
    return fail("folder_not_empty", "'{}' already has something in it", path)
        .hint("Name a new folder, or an empty one.");
  }
  ORRERY_TRY(make_folder(path));
  const Folder folder(path);
  for (const EmbeddedFile& file : files) {
    ORRERY_TRY(folder.write(file.path, file.bytes));
  }
  const Resource simulation{.body = Value::object({{"tick_rate", detail::default_tick_rate}})};
  ORRERY_TRY(folder.write(simulation_file, detail::to_text(simulation, detail::simulation_format)));
  ORRERY_TRY(folder.write(lock_file,
                          detail::to_text({.body = detail::current_lock()}, detail::lock_format)));
  const Resource project{to_hex(system_entropy()),
                         Value::object({{"name", file_name(folder.path())},
                                        {"template", template_name},
                                        {"start_scene", "scenes/main.scene"},
                                        {"metadata", Value::object()}})};
  ORRERY_TRY(folder.write(project_file, detail::to_text(project, detail::project_format())));
  return open_project(path);
}

}  // namespace orrery
