#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace orrery {

enum class Severity : std::uint8_t { debug, info, warning, error };

struct LogRecord {
  Severity severity;
  std::string_view subsystem;  ///< The module that speaks: "script", "render".
  std::string_view message;
  Value fields;  ///< An object of facts for programs, or null.
};

/// Where a program's logs go. Copies write to the same sink, one record at a time, from any thread.
/// A default Log discards everything.
class Log {
 public:
  using Sink = std::function<void(const LogRecord&)>;

  Log() = default;
  explicit Log(Sink sink, Severity threshold = Severity::info);

  void write(Severity severity, std::string_view subsystem, std::string_view message,
             Value fields = {}) const;
  /// An error that the program carries on from.
  void write(Severity severity, std::string_view subsystem, const Error& error) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Each record goes to the two, which keep their own thresholds.
Log both_logs(Log first, Log second);

/// "warning [play] message key=value", with control characters escaped.
std::string format_log_text(const LogRecord& record);
/// An object of "severity", "subsystem", "message" and the record's fields.
Value log_record_value(const LogRecord& record);
/// The same, as one line of JSON.
std::string format_log_json(const LogRecord& record);

/// Writes lines to standard error. In the environment, ORRERY_LOG may name the lowest severity
/// shown, and ORRERY_LOG_FORMAT may be "json".
Log standard_error_log();

}  // namespace orrery
