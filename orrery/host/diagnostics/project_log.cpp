#include <orrery/base/core/version.hpp>
#include <orrery/base/log/file_log.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <orrery/host/diagnostics/project_log.hpp>

namespace orrery {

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
