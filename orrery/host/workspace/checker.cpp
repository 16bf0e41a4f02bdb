#include <orrery/base/core/assert.hpp>
#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/cook/survey.hpp>
#include <orrery/host/pack/export_settings.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/scenario/validate.hpp>
#include <orrery/host/session/project_registry.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/host/workspace/detail/checked_assets.hpp>
#include <orrery/host/workspace/detail/faults.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/net/settings.hpp>
#include <orrery/sim/physics/layers.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/view/text/typeface.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/sound/buses.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/visual/material.hpp>

#include <algorithm>

namespace orrery {
namespace {

using detail::input_map_file;

/// Other programs' settings look like JSON, and may have comments.
bool is_for_an_outside_editor(std::string_view path) {
  static constexpr std::string_view names[] = {".luarc.json", "composer.json", "jsconfig.json",
                                               "pyrightconfig.json"};
  return path.starts_with(".vscode/") || std::ranges::contains(names, path);
}

std::string_view kind_of(const Session& session, std::string_view path) {
  const Project& project = session.project();
  if (const FileKind* kind = session.registry().file_kind(path)) {
    return kind->name;
  }
  if (is_for_an_outside_editor(path)) {
    return "";
  }
  static constexpr std::pair<std::string_view, std::string_view> kinds[] = {
      {".scene", "scene"},
      {".prefab", "prefab"},
      {".material", "material"},
      {".sheet", "sheet"},
      {".json", "json"}};
  const std::string extension = file_extension(path);
  if (const std::string_view kind = settings_kind(path); !kind.empty()) {
    return kind;
  }
  if (path == input_map_file) {
    return "input";
  }
  if (is_font(path)) {
    return "font";
  }
  if (path == translations_path) {
    return "translations";
  }
  if (path == components_path) {
    return components_kind;
  }
  if (path == physics_settings_path) {
    return "physics";
  }
  if (path == net::settings_path) {
    return "network";
  }
  if (path == audio_settings_path) {
    return "audio";
  }
  if (path == export_settings_path || path == pack_profile_path) {
    return path == export_settings_path ? "export" : "packs";
  }
  if (path.starts_with(project.tests_folder + '/') &&
      (extension == ".json" || extension == ".scenario")) {
    return "scenario";
  }
  if (const SourceKind source = source_kind(path); is_imported(source)) {
    return source == SourceKind::texture ? "image" : name_of(source);
  }
  if (path == script_settings_path) {
    return "scripts";
  }
  // Elsewhere, a file in another language may be a tool. It is checked if a scene runs it.
  if (source_kind(path) == SourceKind::script &&
      (is_sandboxed(path) || path.starts_with("scripts/"))) {
    return "script";
  }
  if (!source_of_meta(path).empty()) {
    return "meta";
  }
  const auto* found = std::ranges::find(kinds, std::string_view(extension),
                                        [](const auto& kind) { return kind.first; });
  return found != std::end(kinds) ? found->second : "";
}

std::vector<Problem> check_input_map(std::string_view text) {
  const Result<Resource> resource = parse_resource(text, "input", 1);
  if (!resource) {
    return {{resource.error()}};
  }
  return detail::find_faults(resource->body,
                             [](const Value& body) {
                               return from_value<InputMap>(body).transform([](const InputMap&) {});
                             })
      .problems;
}

std::vector<Problem> check_components_file(const Registry& registry, std::string_view text) {
  const Result<Resource> file = parse_resource(text, components_kind, components_version);
  const auto load = [&](const Value& body) { return check_components(registry, body); };
  return file ? detail::find_faults(file->body, load).problems : std::vector{Problem{file.error()}};
}

std::vector<Problem> data_file_problems(const Result<>& read) {
  if (read) {
    return {};
  }
  // A file may be written before those that it names.
  const Error& error = read.error();
  return {{error, Severity::error, !error.file.empty() || error.code == "missing_file"}};
}

std::vector<Problem> check_material(const Assets& assets, std::string_view text) {
  const Result<Resource> resource = parse_resource(text, material_kind, material_version);
  if (!resource) {
    return {{resource.error()}};
  }
  return detail::find_faults(
             resource->body,
             [&](const Value& body) {
               return read_material(assets, body).transform([](const MaterialFile&) {});
             })
      .problems;
}

std::vector<Problem> check_sheet(const Assets& assets, std::string_view text) {
  const Result<SheetFile> sheet = parse_sheet(assets, text);
  if (!sheet) {
    return {{sheet.error()}};
  }
  std::vector<Problem> problems;
  for (const Error& missing : missing_images(assets, *sheet)) {
    problems.push_back({missing, Severity::error, true});
  }
  return problems;
}

std::vector<Problem> settings_problems(const SettingsFaults& faults) {
  std::vector<Problem> problems;
  if (faults.error) {
    problems.push_back({*faults.error});
  }
  for (const Error& missing : faults.missing) {
    problems.push_back({missing, Severity::error, true});
  }
  for (const Error& warning : faults.warnings) {
    problems.push_back({warning, Severity::warning});
  }
  return problems;
}

template <class T>
std::vector<Problem> problems_of(const Result<T>& read) {
  return read ? std::vector<Problem>() : std::vector{Problem{read.error()}};
}

void name_file(std::vector<Problem>& problems, std::string_view path) {
  for (Problem& problem : problems) {
    problem.error = fail(problem.error).in_file(path).error();
  }
}

}  // namespace

Value ProjectReport::summary() const {
  const std::size_t errors = count_errors(problems);
  return Value::object({{"valid", errors == 0},
                        {"files", files},
                        {"errors", errors},
                        {"warnings", problems.size() - errors}});
}

Checker::Checker(const Session& session)
    : session_(session),
      folder_(session.project().folder),
      library_(std::make_shared<AssetLibrary>(folder_, session.library().cooker(),
                                              LibraryOptions{session.project().cache_folder()})),
      services_(std::make_shared<Services>()) {
  Result<InputMap> map = InputMap();
  if (const Result<std::string> text = folder_.read(input_map_file)) {
    map = parse_input_map(*text);
  }
  input_map_loads_ = map.has_value();
  services_->provide(std::make_shared<InputMap>(map.value_or(InputMap())));
  services_->provide(std::make_shared<Assets>(folder_, detail::remembering_failures(library_)));
  services_->provide(
      std::make_shared<ScriptHost>(script_setup(session.project(), session.options())));
  services_->provide(std::make_shared<Log>());
}

const std::shared_ptr<const Registry>& Checker::registry() {
  if (registry_ == nullptr) {
    const auto made = make_project_registry(session_.project(), session_.options().modules);
    ORRERY_ASSERT(made.has_value(), "these modules made the session's registry");
    registry_ = made->registry;
    components_load_ = !made->fault;
  }
  return registry_;
}

FileReport Checker::check(const std::string& path, std::string_view bytes) {
  const std::string_view kind = kind_of(session_, path);
  FileReport report = is_imported(source_kind(path)) ? FileReport{kind, check_staged(path, bytes)}
                                                     : check_text(kind, path, bytes);
  name_file(report.problems, path);
  return report;
}

FileReport Checker::check(const std::string& path) {
  FileReport report{kind_of(session_, path)};
  if (is_imported(source_kind(path))) {
    report.problems = check_import(path);
  } else if (!report.kind.empty()) {
    const Result<std::string> bytes = folder_.read(path);
    report =
        bytes ? check_text(report.kind, path, *bytes) : FileReport{report.kind, {{bytes.error()}}};
  }
  name_file(report.problems, path);
  for (Problem& problem : report.problems) {
    problem.error = mention_backup(folder_, problem.error);
  }
  return report;
}

Result<ProjectReport> Checker::check_project(FunctionRef<Result<>()> check_cancelled) {
  ProjectReport report;
  std::vector<Problem>& problems = report.problems;
  for (const detail::ListedFile& file : detail::list_files(folder_, ".")) {
    ORRERY_TRY(check_cancelled());
    const FileReport found = check(file.path);
    report.files += found.kind.empty() ? 0 : 1;
    problems.append_range(found.problems);
  }
  for (const AssetFault& fault : survey_assets(*library_).faults) {
    problems.push_back({fault.error, fault.severity});
  }
  // A broken script is reported for itself, and again by each scene that runs it.
  const auto key = [](const Problem& problem) {
    return std::tuple(problem.severity != Severity::error, problem.error.file, problem.error.line,
                      problem.error.message);
  };
  std::ranges::sort(problems, {}, key);
  problems.erase(std::ranges::unique(problems, {}, key).begin(), problems.end());
  return report;
}

FileReport Checker::check_text(std::string_view kind, const std::string& path,
                               std::string_view text) {
  FileReport report{kind};
  if (!settings_kind(path).empty()) {
    report.problems = settings_problems(check_settings(folder_, path, text));
  } else if (const FileKind* data = session_.registry().file_kind(path)) {
    report.problems = data_file_problems(
        check_data_file(session_.registry(), services_->get<Assets>(), *data, text));
  } else if (kind == "input") {
    report.problems = check_input_map(text);
  } else if (kind == "font") {
    report.problems = problems_of(Typeface::load(std::string(text)));
  } else if (kind == "translations") {
    if (const auto read = Translations::parse(text, services_->get<Assets>()); !read) {
      const Error& error = read.error();
      report.problems = {
          {error, Severity::error, !error.file.empty() || error.code == "missing_file"}};
    }
  } else if (kind == components_kind) {
    report.problems = check_components_file(session_.registry(), text);
  } else if (kind == "physics") {
    report.problems = problems_of(read_physics_layers(text));
  } else if (kind == "network") {
    report.problems = problems_of(net::parse_settings(*registry(), text));
  } else if (kind == "audio") {
    report.problems = problems_of(parse_audio_settings(text));
  } else if (kind == "export") {
    report.problems = problems_of(parse_export_settings(text));
  } else if (kind == "packs") {
    report.problems = problems_of(parse_pack_profile(text));
  } else if (kind == "scene" || kind == "prefab") {
    report.problems = check_scene(kind, text);
  } else if (kind == "material") {
    report.problems = check_material(services_->get<Assets>(), text);
  } else if (kind == "sheet") {
    report.problems = check_sheet(services_->get<Assets>(), text);
  } else if (kind == "script") {
    report.problems = check_code(path, text, false);
  } else if (kind == "scripts") {
    ScriptSetup setup;
    if (const Result<> read = read_script_settings(text, setup); !read) {
      report.problems = {{read.error()}};
    }
  } else if (kind == "meta") {
    if (const Result<Meta> meta = parse_meta(source_of_meta(path), text); !meta) {
      report.problems = {{meta.error()}};
    }
  } else if (kind == "scenario") {
    report.problems = check_scenario(path, text);
  } else if (const Result<Value> parsed = kind == "json" ? parse_json(text) : Value(); !parsed) {
    report.problems = {{parsed.error()}};
  }
  return report;
}

Checker::Problems Checker::check_scenario(const std::string& path, std::string_view text) {
  const Result<> valid = validate_scenario(session_, path, text);
  if (valid) {
    return {};
  }
  // A test may be written before the scene or the action that it is for.
  const Error& error = valid.error();
  return {{error, Severity::error,
           error.file != path || error.code == "missing_file" || error.code == "unknown_action"}};
}

Checker::Problems Checker::check_import(const std::string& path) {
  if (const Result<bool> imported = library_->import(path); !imported) {
    return {{imported.error()}};
  }
  Problems problems;
  for (const Error& warning : library_->status(path).warnings) {
    problems.push_back({warning, Severity::warning, true});
  }
  return problems;
}

Checker::Problems Checker::check_staged(const std::string& path, std::string_view bytes) {
  // The importer reads only files, and a model names others from its own folder.
  const std::string staged = format_text("{}/.orrery-{}{}", parent_path(path),
                                         to_hex(system_entropy()), file_extension(path));
  const detail::TemporaryFile file(folder_, staged, bytes);
  const Result<> read = file.written().and_then([&] {
    return AssetLibrary(folder_, library_->cooker()).import(staged).transform([](bool) {});
  });
  if (read) {
    return {};
  }
  Problem problem{read.error()};
  if (problem.error.file.empty() || file_name(problem.error.file) == file_name(staged)) {
    problem.error.file = path;
  }
  problem.depends_on_others = problem.error.code == "missing_file" || problem.error.file != path;
  return {problem};
}

}  // namespace orrery
