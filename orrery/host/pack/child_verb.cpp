#include <orrery/base/files/files.hpp>
#include <orrery/base/files/unique_name.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/pack/child_verb.hpp>

#include <cstdio>
#include <filesystem>
#include <ranges>

namespace orrery {

std::string ChildOutput::last_words() const {
  constexpr std::size_t longest = 2000;
  std::string_view rest =
      std::string_view(text).substr(text.size() - std::min(text.size(), longest));
  std::string words;
  while (!rest.empty()) {
    append_utf8(words, pop_code_point(rest).value_or(U'?'));
  }
  words.erase(words.find_last_not_of("\r\n") + 1);
  return words.empty() ? "It said nothing. Run it by hand to see why." : "It said:\n" + words;
}

Result<ChildOutput> run_child(ProcessOptions options, const std::stop_token& cancel) {
  std::error_code ignored;
  options.output =
      (std::filesystem::temp_directory_path(ignored) / "orrery-").string() + unique_name();
  ORRERY_TRY(File::open(options.output, File::Mode::secret));
  const Deadline deadline = Deadline::after(std::chrono::hours(1), cancel);
  Result<ChildOutput> output =
      Process::start(options).and_then([&](const Process& process) -> Result<ChildOutput> {
        const std::optional<ProcessEnd> end = process.wait(deadline);
        if (!end) {
          return fail(deadline.check().error()).within(file_name(options.program));
        }
        return ChildOutput{*end, read_file(options.output).value_or("")};
      });
  std::remove(options.output.c_str());
  return output;
}

Result<Value> run_verb(ProcessOptions options, const std::stop_token& cancel) {
  const std::string name(file_name(options.program));
  options.arguments.emplace_back("--json");
  ORRERY_TRY_ASSIGN(const ChildOutput output, run_child(std::move(options), cancel));
  // Its log is in the same text. The result is the last line that is a document.
  Value result;
  for (const auto part : std::views::split(output.text, '\n')) {
    if (const std::string_view line(part); line.starts_with('{')) {
      result = parse_json(line).value_or(result);
    }
  }
  if (result["error"].is_object()) {
    return fail(error_from_value(result["error"]));
  }
  if (output.end.status != 0 || output.end.signal != 0 || result.is_null()) {
    return fail("tool_failed", "{} {}", name, output.end.describe()).hint(output.last_words());
  }
  return result;
}

}  // namespace orrery
