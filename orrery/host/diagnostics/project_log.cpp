#include <orrery/base/core/version.hpp>
#include <orrery/base/log/file_log.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <orrery/host/diagnostics/project_log.hpp>

namespace orrery {

void log_project_warnings(const Project& project, bool wants_lock, const Log& log) {
  for (const Error& warning : project.warnings) {
    log.write(Severity::warning, "project", warning);
  }
  if (const auto refusal = project.newer || wants_lock ? project.read_only() : std::nullopt) {
    log.write(Severity::warning, "project", *refusal);
  }
  // Safe mode is the one way to be without the cache.
  if (const std::optional<std::string> record = take_unseen_crash(project);
      record && project.uses_cache) {
    log.write(Severity::warning, "project",
              Error{"crashed_before", "a session of this project crashed",
                    "If it does so again, start with --safe-mode. 'orrery report DIR' gathers what "
                    "a bug report needs.",
                    *record});
  }
}

Log start_project_log(const Project& project) {
  set_crash_folder(crash_folder(project));
  const Severity threshold =
      environment_variable("ORRERY_LOG") == "debug" ? Severity::debug : Severity::info;
  const std::string folder = project.logs_folder();
  Log log(
      [files = folder.empty() ? Log() : file_log(folder, {threshold})](const LogRecord& record) {
        note_for_crash(format_log_text(record));
        files.write(record.severity, record.subsystem, record.message, record.fields);
      },
      threshold);
  const std::vector<std::string> words = command_line();
  log.write(Severity::info, "project", "opened",
            Value::object(
                {{"engine", engine_version()},
                 {"command_line", Value::array(std::vector<Value>(words.begin(), words.end()))}}));
  return log;
}

}  // namespace orrery
