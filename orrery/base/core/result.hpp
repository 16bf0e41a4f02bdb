#pragma once

#include <orrery/base/core/text.hpp>

#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace orrery {

/// What was wrong with some data or request, where, and what to do about it.
struct Error {
  std::string code;     ///< Stable and in snake_case, for programs. docs/errors.md lists them.
  std::string message;  ///< For people: no capital, no full stop.
  std::string hint;     ///< The likely fix, as a sentence.
  std::string file;
  int line = 0;  ///< From 1; 0 if unknown.
  // Only for an error in a script.
  std::string language;
  std::string stack;  ///< A line for each call, the innermost first: "scripts/a.py:3 in jump".

  /// The message behind its place: "scenes/main.scene:12: ...".
  [[nodiscard]] std::string located_message() const;
};

template <class T = void>
using Result = std::expected<T, Error>;

/// An error on its way into a Result:
///
///     return fail("unknown_field", "{} has no field '{}'", type, name).hint(suggestion);
///     return fail(opened.error()).within("entity 'Crate'").in_file(path);
class [[nodiscard]] Failure : public std::unexpected<Error> {
 public:
  explicit Failure(Error error) : std::unexpected<Error>(std::move(error)) {}

  Failure hint(std::string text) &&;
  /// Puts "context: " before the message.
  Failure within(std::string_view context) &&;
  /// These two keep a place that is already known, which is the more precise one.
  Failure in_file(std::string_view file) &&;
  Failure at_line(int line) &&;
};

// Failing is marked as rare, here and in the macros below, so that compilers do not inline the
// moves of an Error's strings at each place. That is a fifth of the engine's code.

[[gnu::cold]] inline Failure fail(Error error) {
  return Failure(std::move(error));
}

template <class... Arguments>
[[gnu::cold]] Failure fail(std::string_view code, std::format_string<const Arguments&...> format,
                           const Arguments&... arguments) {
  return Failure({.code = std::string(code), .message = format_text(format, arguments...)});
}

}  // namespace orrery

/// Returns the error of a Result from the enclosing function.
#define ORRERY_TRY(...)                                                  \
  do {                                                                   \
    if (auto orrery_tried = (__VA_ARGS__); !orrery_tried) [[unlikely]] { \
      return std::unexpected(std::move(orrery_tried).error());           \
    }                                                                    \
  } while (false)

/// Likewise, and otherwise assigns the value: ORRERY_TRY_ASSIGN(const Value json, parse(text));
#define ORRERY_TRY_ASSIGN(target, ...) \
  ORRERY_DETAIL_TRY_ASSIGN(ORRERY_DETAIL_JOIN(orrery_tried_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define ORRERY_DETAIL_TRY_ASSIGN(result, target, ...)  \
  auto result = (__VA_ARGS__);                         \
  if (!result) [[unlikely]] {                          \
    return std::unexpected(std::move(result).error()); \
  }                                                    \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define ORRERY_DETAIL_JOIN(a, b) ORRERY_DETAIL_JOIN_EXPANDED(a, b)
#define ORRERY_DETAIL_JOIN_EXPANDED(a, b) a##b
