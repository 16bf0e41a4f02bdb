#include <orrery/base/json/resource.hpp>
#include <orrery/host/pack/export_settings.hpp>
#include <orrery/host/pack/pack_file.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery {
namespace {

struct ExportFile {
  Verbatim targets;
  Verbatim profiles;
};

void describe(Describer<ExportFile>& type) {
  type.name("Export", "");
  type.field("targets", &ExportFile::targets, "By name.");
  type.field("profiles", &ExportFile::profiles, "By name.");
}

Result<> check_target(const ExportTarget& target) {
  static constexpr std::string_view runtimes[] = {"python", "csharp", "java", "php"};
  for (const SharedString& language : target.bundle) {
    if (!std::ranges::contains(runtimes, language.view())) {
      return fail("unknown_value", "'{}' is not a language with a runtime", language.view())
          .hint(suggest(language.view(), runtimes));
    }
  }
  const Value& beside = target.beside.value;
  const auto is_path = [](const Member& member) { return member.value.is_string(); };
  if (!beside.is_null() &&
      !(beside.is_object() && std::ranges::all_of(beside.members(), is_path))) {
    return fail("wrong_type", "beside must give a file of the project for each name")
        .hint(R"(Write it like {"README.txt": "docs/players.txt"}.)");
  }
  for (const Member& member : beside.members()) {
    if (!check_pack_path(member.key.view()) || member.key.view().contains(':')) {
      return fail("invalid_path", "'{}' is not a place in the game's folder", member.key.view())
          .hint("Give a path from that folder, with no '..'.");
    }
  }
  return {};
}

template <class T>
using Named = std::vector<std::pair<std::string, T>>;

template <class T>
Result<> read_named(const Value& file, std::string_view key, Named<T>& list) {
  const Value& given = file[key];
  if (given.is_null()) {
    return {};
  }
  if (given.members().empty()) {
    return fail("wrong_type", "{} must be an object with at least one member", key)
        .hint(R"(Write it like {"NAME": {}}, or leave it out.)")
        .at_line(given.line());
  }
  list.clear();
  for (const auto& [name, fields] : given.members()) {
    const Result<T> read = from_value<T>(fields);
    if (!read) {
      return fail(read.error())
          .within(format_text("{}.{}", key, name.view()))
          .at_line(fields.line());
    }
    list.emplace_back(name.view(), *read);
  }
  return {};
}

template <class T>
Result<std::pair<std::string, T>> pick(const Named<T>& list, std::string_view what,
                                       std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto& entry : list) {
    if (name.empty() || entry.first == name) {
      return entry;
    }
    names.emplace_back(entry.first);
  }
  return fail("unknown_value", "there is no {} '{}'", what, name)
      .hint(suggest(name, names))
      .in_file(export_settings_path);
}

ExportSettings default_export_settings() {
  return {{{"desktop", {}}, {"server", {.headless = true}}},
          {{"release", {}}, {"quick", {.archive = false, .trial_ticks = 0}}}};
}

}  // namespace

void describe(Describer<ExportTarget>& type) {
  type.name("Target", "");
  type.field("headless", &ExportTarget::headless, "Whether it never opens a window.");
  type.field("start_scene", &ExportTarget::start_scene, "By default, the project's.");
  type.field("include", &ExportTarget::include, "Patterns of files that nothing names.");
  type.field("exclude", &ExportTarget::exclude, "Patterns of files to leave out.");
  type.field("bundle", &ExportTarget::bundle, "The languages whose runtimes go with the game.");
  type.field("beside", &ExportTarget::beside, "Files to copy as they are, by their new paths.");
  type.check<check_target>();
}

void describe(Describer<ExportProfile>& type) {
  type.name("Profile", "");
  type.field("archive", &ExportProfile::archive, "Whether to write a .tar.gz too.");
  type.field("control", &ExportProfile::control, "Whether the game takes --serve.");
  type.field("trial_ticks", &ExportProfile::trial_ticks, "How long to compare it with the project.")
      .range(0, 1'000'000);
  type.field("sign", &ExportProfile::sign, "A program and its first arguments.");
}

bool ExportTarget::bundles(std::string_view language) const {
  return std::ranges::contains(bundle, language, &SharedString::view);
}

Result<ExportPlan> ExportSettings::plan(std::string_view target, std::string_view profile) const {
  ORRERY_TRY_ASSIGN(const auto what, pick(targets, "target", target));
  ORRERY_TRY_ASSIGN(const auto how, pick(profiles, "profile", profile));
  return ExportPlan{what.first, what.second, how.first, how.second,
                    what.first == targets.front().first};
}

Result<ExportSettings> parse_export_settings(std::string_view text) {
  ExportSettings settings = default_export_settings();
  const Result<> read =
      parse_resource(text, "export", 1).and_then([&](const Resource& file) -> Result<> {
        ORRERY_TRY(from_value<ExportFile>(file.body));
        ORRERY_TRY(read_named(file.body, "targets", settings.targets));
        return read_named(file.body, "profiles", settings.profiles);
      });
  if (!read) {
    return fail(read.error()).in_file(export_settings_path);
  }
  return settings;
}

Result<ExportSettings> read_export_settings(const Folder& project) {
  return project.has_file(export_settings_path)
             ? project.read(export_settings_path).and_then(parse_export_settings)
             : default_export_settings();
}

}  // namespace orrery
