#include <orrery/base/json/json.hpp>
#include <tests/support/results.hpp>

#include <stdexcept>

namespace orrery {

std::ostream& operator<<(std::ostream& stream, const Value& value) {
  return stream << write_json(value);
}

std::ostream& operator<<(std::ostream& stream, Entity entity) {
  return stream << to_string(entity);
}

}  // namespace orrery

namespace orrery::test {

void abandon(const Error& error) {
  throw std::runtime_error(write_json(error_to_value(error)));
}

::testing::AssertionResult matches(const Error& error, std::string_view code,
                                   std::initializer_list<std::string_view> words) {
  const std::string text = error.located_message() + " | " + error.hint;
  if (error.code != code || error.hint.empty()) {
    return ::testing::AssertionFailure()
           << "expected " << code << " with a hint, got " << error.code << ": " << text;
  }
  for (const std::string_view word : words) {
    if (!text.contains(word)) {
      return ::testing::AssertionFailure() << "'" << word << "' is not in: " << text;
    }
  }
  return ::testing::AssertionSuccess();
}

Value json(std::string_view text) {
  return must(parse_json(text));
}

}  // namespace orrery::test
