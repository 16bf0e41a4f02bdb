#include <orrery/base/json/json.hpp>
#include <orrery/host/scenario/report.hpp>

namespace orrery {
namespace {

constexpr char32_t replacement = 0xFFFD;

std::size_t count_failed(std::span<const ScenarioOutcome> outcomes) {
  return static_cast<std::size_t>(std::ranges::count_if(
      outcomes, [](const ScenarioOutcome& outcome) { return outcome.error.has_value(); }));
}

/// So that a name cannot pass for a line of the report, or steer a terminal.
std::string one_line(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  return text;
}

/// All but the log.
std::string failure_text(const ScenarioOutcome& outcome, const Error& error) {
  std::string text = format_text("  {} [{}]\n  hint: {}\n", one_line(error.located_message()),
                                 error.code, one_line(error.hint));
  for (const auto& [label, path] :
       {std::pair("replay", outcome.replay), std::pair("screenshot", outcome.screenshot)}) {
    text += path.empty() ? "" : format_text("  {}: {}\n", label, one_line(path));
  }
  for (const std::string& note : outcome.notes) {
    text += format_text("  {}\n", one_line(note));
  }
  return text;
}

std::string log_text(const ScenarioOutcome& outcome) {
  std::string text;
  for (const std::string& line : outcome.log) {
    text += format_text("  log: {}\n", line);
  }
  return text;
}

std::string junit_case(const ScenarioOutcome& outcome) {
  const std::string opening =
      format_text(R"(    <testcase classname="{0}" name="{1}" file="{0}" time="{2:.3f}")",
                  xml_text(outcome.path),
                  xml_text(outcome.name.empty() ? outcome.path : outcome.name), outcome.seconds);
  if (!outcome.error) {
    return opening + "/>\n";
  }
  const Error& error = *outcome.error;
  return format_text(
      "{}>\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n    </testcase>\n", opening,
      xml_text(error.code), xml_text(error.located_message()),
      xml_text(failure_text(outcome, error) + log_text(outcome)));
}

}  // namespace

Value outcome_value(const ScenarioOutcome& outcome) {
  Value value =
      Value::object({{"path", outcome.path}, {"name", outcome.name}, {"passed", !outcome.error}});
  if (outcome.hash) {
    value.set("tick", outcome.tick);
    value.set("hash", to_hex(*outcome.hash));
  }
  if (outcome.error) {
    value.set("error", error_to_value(*outcome.error));
  }
  for (const auto& [key, path] :
       {std::pair("replay", outcome.replay), std::pair("screenshot", outcome.screenshot)}) {
    if (!path.empty()) {
      value.set(key, path);
    }
  }
  for (const auto& [key, lines] :
       {std::pair("notes", outcome.notes), std::pair("log", outcome.log)}) {
    if (!lines.empty()) {
      value.set(key, Value::array(std::vector<Value>(lines.begin(), lines.end())));
    }
  }
  return value;
}

std::string outcome_text(const ScenarioOutcome& outcome) {
  const std::string title =
      one_line(outcome.path + (outcome.name.empty() ? "" : ": ") + outcome.name);
  return outcome.error ? format_text("FAIL  {}\n{}{}", title, failure_text(outcome, *outcome.error),
                                     log_text(outcome))
                       : format_text("pass  {} ({} ticks)\n", title, outcome.tick);
}

Result<> check_all_passed(std::span<const ScenarioOutcome> outcomes) {
  constexpr std::size_t most_bytes = 10'000;
  const auto first = std::ranges::find_if(
      outcomes, [](const ScenarioOutcome& outcome) { return outcome.error.has_value(); });
  if (first == outcomes.end()) {
    return {};
  }
  std::string list;
  std::size_t left_out = 0;
  for (const ScenarioOutcome& outcome : outcomes) {
    if (outcome.error) {
      // Only the first has its log, which is the longest part.
      const std::string text =
          format_text("\n{}\n{}{}", one_line(outcome.path), failure_text(outcome, *outcome.error),
                      list.empty() ? log_text(outcome) : "");
      const bool fits = left_out == 0 && (list.empty() || list.size() + text.size() <= most_bytes);
      list += fits ? text.substr(0, std::min(text.size() - 1, most_bytes)) : "";
      left_out += fits ? 0 : 1;
    }
  }
  return fail("scenarios_failed", "{} of {} scenarios failed:{}{}", count_failed(outcomes),
              outcomes.size(), list, left_out > 0 ? format_text("\n... and {} more", left_out) : "")
      .hint("Each failure has a hint of its own. A filter runs one of them alone.");
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t letter = pop_code_point(text).value_or(replacement);
    if (std::u32string_view(U"<>&\"\t\r").contains(letter)) {
      escaped += format_text("&#{};", static_cast<std::uint32_t>(letter));
    } else {
      const bool forbidden =
          (letter < ' ' && letter != '\n') || letter == 0xFFFE || letter == 0xFFFF;
      append_utf8(escaped, forbidden ? replacement : letter);
    }
  }
  return escaped;
}

std::string junit_xml(std::string_view suite, std::span<const ScenarioOutcome> outcomes) {
  std::string cases;
  double seconds = 0;
  for (const ScenarioOutcome& outcome : outcomes) {
    cases += junit_case(outcome);
    seconds += outcome.seconds;
  }
  return format_text(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}"
      "  </testsuite>\n</testsuites>\n",
      format_text(R"(name="{}" tests="{}" failures="{}" errors="0" time="{:.3f}")", xml_text(suite),
                  outcomes.size(), count_failed(outcomes), seconds),
      cases);
}

}  // namespace orrery
