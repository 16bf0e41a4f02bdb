#include <orrery/base/core/embedded.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> template_files();
}

namespace {

constexpr std::string_view project_file = "project.engine";
constexpr std::string_view project_kind = "project";
constexpr int project_version = 1;

struct Settings {
  SharedString name;
  SharedString start_scene = "scenes/main.scene";
  std::uint32_t tick_rate = 60;
};

void describe(Describer<Settings>& type) {
  type.name("Project", "");
  type.field("name", &Settings::name, "The game's title.");
  type.field("start_scene", &Settings::start_scene, "The scene that a run starts with.");
  type.field("tick_rate", &Settings::tick_rate, "Ticks in a second.").range(1, 1000);
}

Result<Project> make_project(const Folder& folder, const Resource& resource) {
  ORRERY_TRY_ASSIGN(const Settings settings, from_value<Settings>(resource.body));
  return Project{
      folder, resource.id,
      std::string(settings.name.empty() ? file_name(folder.path()) : settings.name.view()),
      std::string(settings.start_scene.view()), settings.tick_rate};
}

std::string_view first_folder(const EmbeddedFile& file) {
  return file.path.substr(0, file.path.find('/'));
}

/// Files directly under templates/ go into every project.
Result<std::vector<EmbeddedFile>> files_of_template(std::string_view name) {
  std::vector<EmbeddedFile> files;
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : detail::template_files()) {
    if (!file.path.contains('/')) {
      files.push_back(file);
    } else if (first_folder(file) == name) {
      files.push_back({file.path.substr(name.size() + 1), file.bytes});
    }
    if (file.path.contains('/') && !std::ranges::contains(names, first_folder(file))) {
      names.push_back(first_folder(file));
    }
  }
  if (!std::ranges::contains(names, name)) {
    return fail("unknown_template", "there is no template '{}'", name).hint(suggest(name, names));
  }
  return files;
}

}  // namespace

Result<Project> open_project(const std::string& path) {
  const Folder folder(path);
  if (!is_file(format_text("{}/{}", folder.path(), project_file))) {
    if (is_file(format_text("{}/{}", folder.path(), Settings().start_scene.view()))) {
      return make_project(folder, {.body = Value::object()});
    }
    return fail("missing_project", "'{}' is not a project: {}", path,
                is_folder(path) ? "it has no project.engine" : "there is no such folder")
        .hint("Give the folder of a project, or make one with 'orrery new DIR'.");
  }
  ORRERY_TRY_ASSIGN(const std::string text, folder.read(project_file));
  return parse_project(folder, text);
}

Result<Project> parse_project(const Folder& folder, std::string_view text) {
  const Result<Project> project =
      parse_resource(text, project_kind, project_version).and_then([&](const Resource& resource) {
        return make_project(folder, resource);
      });
  return project ? project : fail(project.error()).in_file(project_file);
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
  const Resource resource{to_hex(system_entropy()),
                          to_value(Settings{.name = file_name(folder.path())})};
  ORRERY_TRY(folder.write(project_file, write_resource(resource, project_kind, project_version)));
  return open_project(path);
}

}  // namespace orrery
