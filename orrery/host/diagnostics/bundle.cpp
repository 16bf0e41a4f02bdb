#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/log/file_log.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/bundle.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <orrery/host/diagnostics/doctor.hpp>
#include <orrery/host/diagnostics/redact.hpp>
#include <orrery/host/project/settings.hpp>

#include <algorithm>
#include <ranges>

namespace orrery {
namespace {

constexpr std::size_t most_log_lines = 2000;
constexpr std::size_t longest_text = 65536;

/// Damaged JSON is what a report is often about, so it goes in as text.
Value document_or_text(std::string_view text) {
  return parse_json(text).value_or(text.substr(0, longest_text));
}

Value settings(const Folder& folder) {
  std::vector<std::string> paths = {std::string(project_file), std::string(lock_file)};
  for (const std::string& name : list_folder(folder.path() + "/config")) {
    if (file_extension(name) == ".json") {
      paths.push_back("config/" + name);
    }
  }
  Value files = Value::object();
  for (const std::string& path : paths) {
    if (const Result<std::string> text = folder.read(path)) {
      files.set(path, document_or_text(*text));
    }
  }
  return files;
}

Value crashes(const Project& project) {
  Value records = Value::array();
  for (const std::string& path : list_crash_records(crash_folder(project))) {
    if (const Result<std::string> text = project.folder.read(path)) {
      records.push(document_or_text(*text));
    }
  }
  return records;
}

Value last_log_lines(const Folder& folder) {
  std::vector<Value> lines;
  for (int age = 0; age <= FileLogOptions().old_files; ++age) {
    const std::string text = folder.read("logs/" + log_file_name(age)).value_or("");
    for (std::string_view rest = text; !rest.empty() && lines.size() < most_log_lines;) {
      rest.remove_suffix(rest.ends_with('\n') ? 1 : 0);
      const std::size_t start = rest.rfind('\n') + 1;
      lines.push_back(document_or_text(rest.substr(start)));
      rest = rest.substr(0, start);
    }
  }
  std::ranges::reverse(lines);
  return Value::array(std::move(lines));
}

PrivateWords private_words(const Folder& folder) {
  const std::string home = environment_variable("HOME");
  const Value session =
      folder.read(".orrery/local/session.json").and_then(parse_json).value_or(Value());
  return {home.starts_with('/') ? absolute_path(home) : "",
          {std::string(session["token"].as_string()), environment_variable("ORRERY_TOKEN")}};
}

}  // namespace

Value make_bundle(const Project& project) {
  return redact(Value::object({{"kind", "report"},
                               {"version", 1},
                               {"time", utc_text()},
                               {"doctor", examine(project.folder.path())},
                               {"settings", settings(project.folder)},
                               {"crashes", crashes(project)},
                               {"log", last_log_lines(project.folder)}}),
                private_words(project.folder));
}

}  // namespace orrery
