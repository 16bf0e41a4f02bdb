#include <orrery/base/files/files.hpp>
#include <orrery/host/project/detail/settings_files.hpp>
#include <orrery/host/project/migrate.hpp>

#include <algorithm>
#include <filesystem>
#include <ranges>

namespace orrery {
namespace {

struct Change {
  std::string_view path;
  std::string what;
  std::string text;
};

std::string steps_from(int version, const ResourceFormat& format) {
  std::string steps;
  for (; version < format.version; ++version) {
    steps += format_text("{}version {} to {}: {}", steps.empty() ? "" : "; ", version, version + 1,
                         format.migrations[version - 1].summary);
  }
  return steps;
}

/// In the order of writing. A file overrules those that took over its members, so it follows them.
std::vector<Change> plan(const Folder& folder, const detail::Settings& settings) {
  std::vector<Change> changes;
  if (std::string what = steps_from(settings.simulation.found_version, detail::simulation_format);
      !what.empty() || !settings.project.moved.empty()) {
    changes.push_back({simulation_file, what.empty() ? "takes members from project.engine" : what,
                       detail::to_text(settings.simulation, detail::simulation_format)});
  }
  if (std::string what = steps_from(settings.project.found_version, detail::project_format());
      !what.empty()) {
    if (const auto ignored = folder.read(".gitignore");
        ignored && !ignored->contains("logs") && is_valid_utf8(*ignored)) {
      changes.push_back({".gitignore", "leaves out logs/",
                         *ignored + (ignored->ends_with('\n') ? "/logs/\n" : "\n/logs/\n")});
    }
    changes.push_back({project_file, std::move(what),
                       detail::to_text(settings.project, detail::project_format())});
  }
  const Result<detail::SettingsFile> old = folder.read(lock_file).and_then(detail::parse_lock_file);
  const Resource lock{old ? old->id : "", detail::current_lock(old ? old->body : Value::object())};
  if (!old || old->body != lock.body) {
    changes.push_back({lock_file, "records this engine and its formats",
                       detail::to_text(lock, detail::lock_format)});
  }
  return changes;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string_view line(piece);
    if (const std::size_t end = line.find_last_not_of('\r'); end != std::string_view::npos) {
      lines.push_back(line.substr(0, end + 1));
    }
  }
  return lines;
}

/// The lines that go, and then those that come.
std::string line_changes(std::string_view old_bytes, std::string_view text) {
  std::string buffer;
  const auto before = lines_of(decode_text(old_bytes, buffer));
  const auto after = lines_of(text);
  std::string diff;
  for (const auto& [sign, these, others] :
       {std::tie("-", before, after), std::tie("+", after, before)}) {
    auto sorted = others;
    std::ranges::sort(sorted);
    for (const std::string_view line : these) {
      if (!std::ranges::binary_search(sorted, line)) {
        diff += format_text("{} {}\n", std::string_view(sign), line);
      }
    }
  }
  return diff;
}

/// Writes the project's settings to `copy` as they are to be, and reads them as an opening would.
Result<> rehearse(const Folder& folder, const Folder& copy, std::span<const Change> changes,
                  const detail::Settings& expected) {
  for (const std::string_view path : {project_file, simulation_file}) {
    if (const Result<std::string> old = folder.read(path)) {
      ORRERY_TRY(copy.write(path, *old));
    }
  }
  for (const Change& change : changes) {
    ORRERY_TRY(copy.write(change.path, change.text));
  }
  ORRERY_TRY_ASSIGN(const detail::Settings found,
                    detail::read_settings(copy, detail::OnDamage::fail));
  if (found.project.id != expected.project.id || found.project.body != expected.project.body ||
      found.simulation.body != expected.simulation.body || !plan(copy, found).empty()) {
    return fail("migration_failed", "the migrated copy does not mean what the project does")
        .hint("Nothing was changed, and the project still opens. Please report this.");
  }
  return {};
}

/// Returns where the old files are.
Result<std::string> apply(const Folder& folder, std::span<const Change> changes,
                          const detail::Settings& settings) {
  ORRERY_TRY(folder.check_writable(project_file));
  std::string kept;
  for (int number = 1; kept.empty() || is_folder(folder.path() + '/' + kept); ++number) {
    kept = format_text(".orrery/local/migrations/{}", number);
  }
  ORRERY_TRY_ASSIGN(const std::string copy, folder.resolve(kept + ".copy"));
  std::error_code ignored;
  std::filesystem::remove_all(folder.path() + '/' + kept + ".copy", ignored);
  const Result<> rehearsed = rehearse(folder, Folder(copy), changes, settings);
  std::filesystem::remove_all(folder.path() + '/' + kept + ".copy", ignored);
  ORRERY_TRY(rehearsed);
  ORRERY_TRY(make_folder(folder.path() + '/' + kept));
  for (const Change& change : changes) {
    if (const Result<std::string> old = folder.read(change.path)) {
      ORRERY_TRY(folder.write(format_text("{}/{}", kept, change.path), *old));
    }
  }
  for (const Change& change : changes) {
    ORRERY_TRY(folder.write(change.path, change.text));
  }
  return kept;
}

}  // namespace

Result<Value> migrate_project(const Folder& folder, Migrate how) {
  ORRERY_TRY_ASSIGN(const detail::Settings settings,
                    detail::read_settings(folder, detail::OnDamage::fail));
  if (settings.newer) {
    return fail(*settings.newer);
  }
  const std::vector<Change> changes = plan(folder, settings);
  Value rows = Value::array();
  for (const Change& change : changes) {
    rows.push(Value::object(
        {{"path", change.path},
         {"what", change.what},
         {"diff", line_changes(folder.read(change.path).value_or(""), change.text)}}));
  }
  const bool applies = how == Migrate::apply && !changes.empty();
  Value result = Value::object({{"changes", rows}, {"applied", applies}});
  if (applies) {
    ORRERY_TRY_ASSIGN(const std::string kept, apply(folder, changes, settings));
    result.set("kept", kept);
  }
  return result;
}

}  // namespace orrery
