#include <orrery/host/native/detail/build_errors.hpp>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <vector>

namespace orrery::detail {
namespace {

constexpr std::size_t most_quoted_lines = 12;
constexpr std::size_t longest_quoted_line = 300;

using OutputLines = std::vector<std::string>;

/// As valid text, with paths relative to the project.
OutputLines lines_of_output(std::string_view project, std::string_view output) {
  const std::string prefix = format_text("{}/", project);
  OutputLines lines;
  for (const auto part : std::views::split(output, '\n')) {
    std::string& line = lines.emplace_back();
    for (std::string_view rest(part); !rest.empty() && line.size() < longest_quoted_line;) {
      if (rest.starts_with(prefix)) {
        rest.remove_prefix(prefix.size());
      } else {
        append_utf8(line, pop_code_point(rest).value_or(U'?'));
      }
    }
  }
  return lines;
}

/// From "src/game.cpp:12...". A file outside the project does not count.
bool read_build_place(std::string_view text, Error& error) {
  const std::size_t colon = text.find(':');
  int line = 0;
  if (colon != std::string_view::npos && !text.starts_with('/') && !text.starts_with(' ') &&
      !text.starts_with("In file")) {
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), line);
  }
  if (line > 0) {
    error.file = text.substr(0, colon);
    error.line = line;
  }
  return line > 0;
}

/// CMake puts its message on the indented lines that follow.
std::string cmake_message(std::span<const std::string> lines) {
  std::string message;
  for (const std::string& line : lines.subspan(1)) {
    if (!line.starts_with("  ")) {
      break;
    }
    message += line.substr(message.empty() ? 2 : 1);
  }
  return message.empty() ? lines.front() : message;
}

}  // namespace

Error build_error(std::string_view project, std::string_view output) {
  constexpr std::string_view cmake_mark = "CMake Error at ";
  const OutputLines lines = lines_of_output(project, output);
  const auto first = std::ranges::find_if(lines, [](const std::string& line) {
    return line.starts_with("CMake Error") || line.contains("error: ") ||
           line.contains("undefined reference");
  });
  Error error{"build_failed", "the C++ game did not build",
              "cache/game/build.log has all of this:"};
  const std::span<const std::string> told(first != lines.end() ? first : lines.begin(),
                                          lines.end());
  if (first != lines.end() && first->starts_with("CMake Error")) {
    error.message = cmake_message(told);
    read_build_place(first->starts_with(cmake_mark) ? first->substr(cmake_mark.size()) : "", error);
  } else if (first != lines.end()) {
    const std::size_t mark = first->find("error: ");
    error.message = first->substr(mark != std::string::npos ? mark + 7 : first->find("undefined"));
    // A fault in a template of the engine's is traced to the game after it by Clang, and before it
    // by GCC.
    const auto has_place = [&](const std::string& line) { return read_build_place(line, error); };
    std::ignore =
        std::ranges::any_of(told, has_place) ||
        std::ranges::any_of(std::span(lines.begin(), first) | std::views::reverse, has_place);
  }
  if (error.message.contains("undefined") && error.message.contains("orrery::make_game")) {
    error.hint =
        "Define 'orrery::Game orrery::make_game()' in a source that orrery_add_game lists.";
    return error;
  }
  for (const std::string& line : told | std::views::take(most_quoted_lines)) {
    error.hint += '\n' + line;
  }
  error.hint.erase(error.hint.find_last_not_of('\n') + 1);
  return error;
}

}  // namespace orrery::detail
