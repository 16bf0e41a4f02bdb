#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/project/detail/mounts.hpp>
#include <orrery/host/project/detail/settings_files.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/scene/scene_file.hpp>

namespace orrery::detail {
namespace {

struct ProjectFields {
  SharedString name;
  SharedString template_name;
  SharedString start_scene;
  Verbatim metadata;
  Verbatim folders;
  Verbatim packages;
};

void describe(Describer<ProjectFields>& type) {
  type.name("Project", "");
  type.field("name", &ProjectFields::name, "The game's title.");
  type.field("template", &ProjectFields::template_name, "What it was made from.");
  type.field("start_scene", &ProjectFields::start_scene, "The scene that a run starts with.");
  type.field("metadata", &ProjectFields::metadata, "Anything about the game.");
  type.field("folders", &ProjectFields::folders, "What each project://NAME stands for.");
  type.field("packages", &ProjectFields::packages, "What each package://NAME stands for.");
}

struct SimulationFields {
  std::uint32_t tick_rate = default_tick_rate;
};

void describe(Describer<SimulationFields>& type) {
  type.name("Simulation", "");
  type.field("tick_rate", &SimulationFields::tick_rate, "Ticks in a second.").range(1, 1000);
}

struct LockFields {
  SharedString engine;
  Verbatim formats;
  Verbatim packages;
  Verbatim plugins;
};

void describe(Describer<LockFields>& type) {
  type.name("Lock", "");
  type.field("engine", &LockFields::engine, "The version that made or last migrated the project.");
  type.field("formats", &LockFields::formats, "That engine's version of each kind of file.");
  type.field("packages", &LockFields::packages, "Kept as it is.");
  type.field("plugins", &LockFields::plugins, "Kept as it is.");
}

Result<> move_simulation_settings(Value& body, std::vector<MovedMembers>& moved) {
  if (const Value* rate = body.find("tick_rate")) {
    Value members = Value::object({{"tick_rate", *rate}});
    ORRERY_TRY(from_value<SimulationFields>(members));
    moved.push_back({std::string(simulation_file), std::move(members)});
    body.erase("tick_rate");
  }
  return {};
}

Error newer_error(std::string_view what, std::string_view path, int line) {
  return fail("newer_version", "this project is from a newer Orrery ({}), so it is read-only", what)
      .hint("Open it with a newer Orrery to change it.")
      .in_file(path)
      .at_line(line)
      .error();
}

Result<SettingsFile> parse_file(std::string_view path, std::string_view text) {
  const ResourceFormat& format = *format_of(path);
  Result<MigratedResource> resource = parse_and_migrate(text, format);
  if (!resource) {
    return fail(resource.error()).in_file(path);
  }
  SettingsFile file{*std::move(resource)};
  if (file.found_version > format.version) {
    file.newer = newer_error(format_text("the file has version {}, and this engine knows up to {}",
                                         file.found_version, format.version),
                             path, (*parse_json(text))["version"].line());
  }
  return file;
}

/// A Verbatim field must be an object.
template <class Fields>
Result<Fields> read_fields(std::string_view path, SettingsFile& file) {
  Fields fields;
  for (const Member& member : file.body.members()) {
    const Field* field = type_of<Fields>().find_field(member.key.view());
    Result<> read = from_value(type_of<Fields>(), &fields, Value::object({member}));
    if (field != nullptr && field->type == &type_of<Verbatim>() && !member.value.is_object()) {
      read =
          fail("wrong_type", "{} must be an object, not {}", field->name, member.value.describe())
              .hint("Write it in braces, or leave it out.");
    }
    if (!read && !file.newer) {
      const Failure failure = fail(read.error()).in_file(path).at_line(member.value.line());
      if (field != nullptr) {
        return failure;
      }
      file.warnings.push_back(failure.error());
    }
  }
  return fields;
}

/// The major and the minor number of "1.2.3".
std::optional<std::pair<std::uint64_t, std::uint64_t>> release_of(std::string_view version) {
  const std::size_t dot = version.find('.');
  const std::string_view rest = dot == std::string_view::npos ? "" : version.substr(dot + 1);
  const auto first = parse_unsigned(version.substr(0, dot));
  const auto second = parse_unsigned(rest.substr(0, rest.find('.')));
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

template <class Parse>
auto load(const Folder& folder, std::string_view path, OnDamage on_damage, Settings& settings,
          const Parse& parse) {
  const std::string empty = to_text({}, *format_of(path));
  auto file = is_file(format_text("{}/{}", folder.path(), path)) ? folder.read(path).and_then(parse)
                                                                 : parse(empty);
  if (!file && on_damage == OnDamage::warn) {
    settings.warnings.push_back(file.error());
    file = parse(empty);
  }
  if (file) {
    settings.warnings.append_range(file->warnings);
    settings.newer = settings.newer ? settings.newer : file->newer;
  }
  return file;
}

}  // namespace

const ResourceFormat& project_format() {
  static constexpr Migration migrations[] = {
      {"moves tick_rate to config/simulation.json", move_simulation_settings}};
  static constexpr ResourceFormat format{"project", 2, migrations};
  return format;
}

const ResourceFormat* format_of(std::string_view path) {
  if (path == project_file || path == lock_file) {
    return path == project_file ? &project_format() : &lock_format;
  }
  if (path == simulation_file) {
    return &simulation_format;
  }
  return file_name(path) == package_file ? &package_format : nullptr;
}

std::string to_text(const Resource& resource, const ResourceFormat& format) {
  Value file = Value::object({{"kind", format.kind}, {"version", format.version}});
  if (!resource.id.empty()) {
    file.set("id", resource.id);
  }
  for (const Member& member : resource.body.members()) {
    file.set(member.key.view(), member.value);
  }
  return write_json(file, JsonStyle::pretty);
}

Result<ProjectFile> parse_project_file(const Folder& folder, std::string_view text) {
  ORRERY_TRY_ASSIGN(SettingsFile parsed, parse_file(project_file, text));
  ProjectFile file{std::move(parsed)};
  if (const Value* rate = file.body.find("tick_rate"); rate != nullptr && !file.newer) {
    return fail("unknown_field", "tick_rate is no longer kept in this file")
        .hint(format_text("Move it to {}.", simulation_file))
        .in_file(project_file)
        .at_line(rate->line());
  }
  ORRERY_TRY_ASSIGN(const auto fields, read_fields<ProjectFields>(project_file, file));
  if (const Result<> mounted = read_mounts(folder, file); !mounted && !file.newer) {
    return fail(mounted.error()).in_file(project_file);
  }
  file.name = fields.name.empty() ? file_name(folder.path()) : fields.name.view();
  if (!fields.start_scene.empty()) {
    file.start_scene = fields.start_scene.view();
  }
  return file;
}

Result<SimulationFile> parse_simulation_file(std::string_view text, const Value& moved_in) {
  ORRERY_TRY_ASSIGN(SettingsFile file, parse_file(simulation_file, text));
  for (const Member& member : moved_in.members()) {
    file.body.set(member.key.view(), member.value);
  }
  ORRERY_TRY_ASSIGN(const auto fields, read_fields<SimulationFields>(simulation_file, file));
  return SimulationFile{std::move(file), fields.tick_rate};
}

Result<SettingsFile> parse_package_file(std::string_view text) {
  ORRERY_TRY_ASSIGN(Resource resource,
                    parse_resource(text, package_format.kind, package_format.version));
  return SettingsFile{{std::move(resource)}};
}

Result<SettingsFile> parse_lock_file(std::string_view text) {
  ORRERY_TRY_ASSIGN(SettingsFile file, parse_file(lock_file, text));
  ORRERY_TRY_ASSIGN(const auto fields, read_fields<LockFields>(lock_file, file));
  if (file.newer) {
    return file;
  }
  const int engine_line = file.body["engine"].line();
  const auto release = release_of(fields.engine.view());
  if (!release && !fields.engine.empty()) {
    return fail("wrong_type", "engine must be a version, not '{}'", fields.engine.view())
        .hint(format_text(R"(Write it like "{}".)", engine_version()))
        .in_file(lock_file)
        .at_line(engine_line);
  }
  if (release > release_of(engine_version())) {
    file.newer =
        newer_error(format_text("{}, and this is {}", fields.engine.view(), engine_version()),
                    lock_file, engine_line);
  }
  const Value known = current_lock()["formats"];
  for (const auto& [kind, version] : file.body["formats"].members()) {
    const std::optional<std::int64_t> ours = known[kind.view()].to_integer();
    if (ours && version.to_integer() > ours) {
      file.newer =
          newer_error(format_text("its {} files have version {}, and this engine knows up to {}",
                                  kind.view(), *version.to_integer(), *ours),
                      lock_file, version.line());
    }
  }
  return file;
}

Value current_lock(Value old) {
  Value formats = old["formats"].is_object() ? old["formats"] : Value::object();
  for (const ResourceFormat& format :
       {project_format(), simulation_format, package_format,
        ResourceFormat{scene_kind, scene_version}, ResourceFormat{prefab_kind, scene_version}}) {
    if (formats[format.kind].to_integer() != format.version) {
      formats.set(format.kind, format.version);
    }
  }
  old.set("engine", engine_version());
  old.set("formats", std::move(formats));
  for (const std::string_view key : {"packages", "plugins"}) {
    if (old.find(key) == nullptr) {
      old.set(key, Value::object());
    }
  }
  return old;
}

Result<Settings> read_settings(const Folder& folder, OnDamage on_damage) {
  Settings settings;
  // The game does not depend on engine.lock, so damage there stops nothing.
  ORRERY_TRY(load(folder, lock_file, OnDamage::warn, settings, parse_lock_file));
  ORRERY_TRY_ASSIGN(settings.project,
                    load(folder, project_file, on_damage, settings,
                         [&](std::string_view text) { return parse_project_file(folder, text); }));
  settings.warnings.append_range(settings.project.missing_packages);
  const auto& moved = settings.project.moved;
  const auto found = std::ranges::find(moved, simulation_file, &MovedMembers::path);
  ORRERY_TRY_ASSIGN(settings.simulation,
                    load(folder, simulation_file, on_damage, settings, [&](std::string_view text) {
                      return parse_simulation_file(text,
                                                   found != moved.end() ? found->members : Value());
                    }));
  return settings;
}

}  // namespace orrery::detail
