#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/lock.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/tools/workbench/known_projects.hpp>
#include <orrery/tools/workbench/preferences.hpp>

namespace orrery::editor {
namespace {

constexpr std::string_view catalogue_kind = "projects";

/// By path, when each was last opened.
Result<Value> read_catalogue() {
  const std::string path = user_file("projects.json");
  if (!is_file(path)) {
    return Value::object();
  }
  const Result<Resource> file = read_file(path).and_then(
      [](const std::string& text) { return parse_resource(text, catalogue_kind, 1); });
  if (!file) {
    return fail(file.error()).hint("Mend it, or delete it to start the list again.").in_file(path);
  }
  return file->body["opened"].is_object() ? file->body["opened"] : Value::object();
}

Result<> write_catalogue(const Value& opened) {
  return write_file(
      user_file("projects.json"),
      write_resource({.body = Value::object({{"opened", opened}})}, catalogue_kind, 1));
}

KnownProject look_at_project(const std::string& path, std::string_view opened) {
  KnownProject known{path, std::string(opened), std::string(file_name(path))};
  const Result<Project> project = open_project(path, Locking::never);
  if (!project) {
    known.fault = project.error();
    return known;
  }
  const Result<Value> lock = project->folder.read(lock_file).and_then(parse_json);
  known.name = project->name;
  known.engine = lock.value_or(Value())["engine"].as_string();
  known.trusted = is_trusted(*project);
  known.newer = project->newer;
  known.in_use = lock_holder(project->folder).has_value();
  return known;
}

}  // namespace

Result<std::vector<KnownProject>> known_projects() {
  ORRERY_TRY_ASSIGN(const Value opened, read_catalogue());
  std::vector<KnownProject> projects;
  for (const auto& [path, time] : opened.members()) {
    projects.push_back(look_at_project(std::string(path.view()), time.as_string()));
  }
  std::ranges::stable_sort(projects, std::ranges::greater(), &KnownProject::opened);
  return projects;
}

Result<> remember_project(const std::string& path, bool opened_now) {
  ORRERY_TRY(open_project(path, Locking::never));
  ORRERY_TRY_ASSIGN(Value opened, read_catalogue());
  const std::string key = absolute_path(path);
  opened.set(key, opened_now ? utc_text() : std::string(opened[key].as_string()));
  return write_catalogue(opened);
}

Result<> forget_project(const std::string& path) {
  ORRERY_TRY_ASSIGN(Value opened, read_catalogue());
  opened.erase(path);
  return write_catalogue(opened);
}

}  // namespace orrery::editor
