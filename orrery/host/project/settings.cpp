#include <orrery/base/files/files.hpp>
#include <orrery/host/project/detail/settings_files.hpp>

namespace orrery {
namespace {

/// As in a JSON merge patch.
void merge(Value& object, std::string_view key, const Value& change) {
  if (change.is_null()) {
    object.erase(key);
  } else if (change.is_object()) {
    Value inner = object[key].is_object() ? object[key] : Value::object();
    for (const Member& member : change.members()) {
      merge(inner, member.key.view(), member.value);
    }
    object.set(key, std::move(inner));
  } else {
    object.set(key, change);
  }
}

/// A line of text that was never written means nothing to the caller.
Failure refuse_change(Error error) {
  error.line = 0;
  return fail(std::move(error));
}

Value mounts_value(std::span<const Mount> mounts) {
  Value object = Value::object();
  for (const Mount& mount : mounts) {
    object.set(mount.name, mount.folder);
  }
  return object;
}

}  // namespace

Result<Value> get_settings(const Folder& folder) {
  ORRERY_TRY_ASSIGN(const detail::Settings settings,
                    detail::read_settings(folder, detail::OnDamage::fail));
  const detail::ProjectFile& project = settings.project;
  const auto object_or_empty = [&](std::string_view key) {
    return project.body[key].is_null() ? Value::object() : project.body[key];
  };
  return Value::object({{"id", project.id},
                        {"version", project.found_version},
                        {"name", project.name},
                        {"template", project.body["template"]},
                        {"start_scene", project.start_scene},
                        {"tick_rate", settings.simulation.tick_rate},
                        {"metadata", object_or_empty("metadata")},
                        {"folders", mounts_value(project.mounts.folders)},
                        {"packages", object_or_empty("packages")}});
}

Result<std::vector<std::string>> set_settings(const Folder& folder, const Value& changes) {
  ORRERY_TRY(folder.check_writable(project_file));
  ORRERY_TRY_ASSIGN(const detail::Settings old,
                    detail::read_settings(folder, detail::OnDamage::fail));
  if (old.newer) {
    return fail(*old.newer);
  }
  Resource project = old.project;
  Resource simulation = old.simulation;
  for (const auto& [key, change] : changes.members()) {
    merge(key.view() == "tick_rate" ? simulation.body : project.body, key.view(), change);
  }
  // An old project.engine overrules the files that took over its members, so it is written last.
  const bool upgrades = old.project.found_version < detail::project_format().version;
  std::vector<std::pair<std::string_view, std::string>> files;
  if (simulation.body != old.simulation.body || !old.project.moved.empty()) {
    files.emplace_back(simulation_file, detail::to_text(simulation, detail::simulation_format));
  }
  if (project.body != old.project.body || (upgrades && !files.empty())) {
    files.emplace_back(project_file, detail::to_text(project, detail::project_format()));
  }
  for (const auto& [path, text] : files) {
    if (const SettingsFaults faults = check_settings(folder, path, text); faults.error) {
      return refuse_change(*faults.error);
    }
  }
  std::vector<std::string> written;
  for (const auto& [path, text] : files) {
    ORRERY_TRY(folder.save(path, text));
    written.emplace_back(path);
  }
  return written;
}

std::string_view settings_kind(std::string_view path) {
  const ResourceFormat* format = detail::format_of(path);
  return format != nullptr ? format->kind : "";
}

SettingsFaults check_settings(const Folder& folder, std::string_view path, std::string_view text) {
  SettingsFaults faults;
  const auto note = [&](const auto& file) {
    if (!file) {
      faults.error = file.error();
      return;
    }
    faults.warnings = file->warnings;
    if (file->newer) {
      faults.warnings.push_back(*file->newer);
    }
  };
  if (path == project_file) {
    const Result<detail::ProjectFile> file = detail::parse_project_file(folder, text);
    note(file);
    if (!file) {
      return faults;
    }
    faults.missing = file->missing_packages;
    if (const auto found = Folder(folder.path(), file->mounts).locate(file->start_scene); !found) {
      faults.missing.push_back(fail(found.error())
                                   .within("start_scene")
                                   .at_line(file->body["start_scene"].line())
                                   .error());
    }
  } else if (path == simulation_file) {
    note(detail::parse_simulation_file(text));
  } else if (path == lock_file) {
    note(detail::parse_lock_file(text));
  } else {
    note(detail::parse_package_file(text));
  }
  return faults;
}

}  // namespace orrery
