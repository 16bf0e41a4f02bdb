#include <orrery/base/json/json.hpp>
#include <orrery/base/log/log.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace orrery {
namespace {

constexpr std::array<std::string_view, 4> severity_names = {"debug", "info", "warning", "error"};

std::string_view name_of(Severity severity) {
  return severity_names[std::to_underlying(severity)];
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

struct Log::State {
  Sink sink;
  Severity threshold;
  std::mutex mutex;
};

Log::Log(Sink sink, Severity threshold)
    : state_(std::make_shared<State>(std::move(sink), threshold)) {}

void Log::write(Severity severity, std::string_view subsystem, std::string_view message,
                Value fields) const {
  if (state_ != nullptr && severity >= state_->threshold) {
    const std::scoped_lock lock(state_->mutex);
    state_->sink({severity, subsystem, message, std::move(fields)});
  }
}

void Log::write(Severity severity, std::string_view subsystem, const Error& error) const {
  write(severity, subsystem, error.located_message(),
        Value::object({{"code", error.code}, {"hint", error.hint}}));
}

Log both_logs(Log first, Log second) {
  return Log(
      [logs = std::array{std::move(first), std::move(second)}](const LogRecord& record) {
        for (const Log& log : logs) {
          log.write(record.severity, record.subsystem, record.message, record.fields);
        }
      },
      Severity::debug);
}

std::string format_log_text(const LogRecord& record) {
  std::string line = format_text("{} [{}] ", name_of(record.severity), record.subsystem);
  for (const char letter : record.message) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' && byte != '\t') {
      line += format_text("\\x{:02x}", byte);
    } else {
      line += letter;
    }
  }
  for (const Member& field : record.fields.members()) {
    line += format_text(" {}={}", field.key.view(), write_json(field.value));
  }
  return line;
}

Value log_record_value(const LogRecord& record) {
  Value line = Value::object({{"severity", name_of(record.severity)},
                              {"subsystem", record.subsystem},
                              {"message", record.message}});
  for (const Member& field : record.fields.members()) {
    line.set(field.key.view(), field.value);
  }
  return line;
}

std::string format_log_json(const LogRecord& record) {
  return write_json(log_record_value(record));
}

Log standard_error_log() {
  const auto* named = std::ranges::find(severity_names, environment("ORRERY_LOG"));
  const Severity threshold = named == severity_names.end()
                                 ? Severity::info
                                 : static_cast<Severity>(named - severity_names.begin());
  const auto format =
      environment("ORRERY_LOG_FORMAT") == "json" ? format_log_json : format_log_text;
  return Log(
      [format](const LogRecord& record) { std::fputs((format(record) + '\n').c_str(), stderr); },
      threshold);
}

}  // namespace orrery
