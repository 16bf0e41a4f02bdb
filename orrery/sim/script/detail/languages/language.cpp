#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/detail/languages/language.hpp>

#include <charconv>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Reads "FILE:LINE:COLUMN: error: MESSAGE" and "FILE(LINE,COLUMN): error CODE: MESSAGE".
std::optional<Error> read_diagnostic(std::string_view line, std::string_view word) {
  const std::size_t mark = line.find(word);
  const std::size_t text = line.find(": ", mark + 2);
  if (mark == std::string_view::npos || text == std::string_view::npos) {
    return std::nullopt;
  }
  Error error{.code = "script_error", .message = std::string(line.substr(text + 2))};
  std::string_view place = line.substr(0, mark);
  while (true) {
    place.remove_suffix(place.ends_with(')') ? 1 : 0);
    const std::size_t before = place.find_last_not_of(decimal_digits);
    if (before == std::string_view::npos || before + 1 == place.size() ||
        !std::string_view(":(,").contains(place[before])) {
      break;
    }
    error.line = static_cast<int>(parse_unsigned(place.substr(before + 1)).value_or(0));
    place = place.substr(0, before);
  }
  if (error.line > 0) {
    error.file = place.substr(place.starts_with("./") ? 2 : 0);
  }
  return error;
}

/// The first error. If that is inside a library's template, its place is the project's line that
/// led there.
std::optional<Error> first_diagnostic(std::string_view text) {
  std::optional<Error> first;
  for (const auto part : std::views::split(text, '\n')) {
    const std::string_view line(part);
    for (const std::string_view word : {": error", ": fatal error", ": note"}) {
      std::optional<Error> found =
          first || word != ": note" ? read_diagnostic(line, word) : std::nullopt;
      if (found && !found->file.starts_with('/')) {
        found->message = first ? first->message : found->message;
        return found;
      }
      first = first ? first : found;
    }
  }
  return first;
}

}  // namespace

std::span<const Language> languages() {
  static const std::vector<Language> all = {
      lua_language(),    luau_language(),   javascript_language(), c_language(),  cpp_language(),
      python_language(), csharp_language(), java_language(),       php_language()};
  return all;
}

const Language* language_of(std::string_view path) {
  const std::string extension = file_extension(path);
  for (const Language& language : languages()) {
    if (std::ranges::contains(language.extensions, extension)) {
      return &language;
    }
  }
  return nullptr;
}

Failure missing_tool(std::string_view what) {
  return fail("missing_toolchain", "{} was not found", what);
}

Result<std::string> tool_version(const Tools& tools, ProcessOptions options) {
  const std::string program = options.program;
  ORRERY_TRY_ASSIGN(const ToolOutput output, tools.run(std::move(options)));
  const std::string_view text = output.text;
  std::string_view plain;
  for (std::size_t at = text.find_first_of(decimal_digits);
       output.succeeded && at != std::string_view::npos;) {
    const std::size_t end = text.find_first_not_of(".0123456789", at);
    const std::string_view number = text.substr(at, end - at);
    if (number.contains('.')) {
      return std::string(number);
    }
    plain = plain.empty() ? number : plain;
    at = text.find_first_of(decimal_digits, end);
  }
  if (plain.empty()) {
    return fail("missing_toolchain", "{} does not say which version it is", program);
  }
  return std::string(plain);
}

bool is_at_least(std::string_view version, int major, int minor) {
  std::pair<int, int> found;
  const char* end = version.end();
  if (const char* dot = std::from_chars(version.begin(), end, found.first).ptr; dot != end) {
    std::from_chars(dot + 1, end, found.second);
  }
  return found >= std::pair(major, minor);
}

Result<> run_compiler(const Tools& tools, ProcessOptions options) {
  constexpr std::size_t longest_hint = 2000;
  const std::string program(file_name(options.program));
  ORRERY_TRY_ASSIGN(const ToolOutput output, tools.run(std::move(options)));
  if (output.succeeded) {
    return {};
  }
  Error error = first_diagnostic(output.text).value_or(Error{"script_error", program + " failed"});
  error.hint = "The compiler said:\n";
  std::string_view rest = output.text;
  while (!rest.empty() && error.hint.size() < longest_hint) {
    append_utf8(error.hint, pop_code_point(rest).value_or(U'?'));
  }
  error.hint.erase(error.hint.find_last_not_of("\r\n") + 1);
  return fail(std::move(error));
}

std::string find_compiler(const Tools& tools, bool cpp) {
  return cpp ? tools.find({"clang++", "g++", "c++"}) : tools.find({"clang", "gcc", "cc"});
}

}  // namespace orrery::detail
