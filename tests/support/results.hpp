#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <gtest/gtest.h>

#include <initializer_list>
#include <ostream>

namespace orrery {

std::ostream& operator<<(std::ostream& stream, const Value& value);
std::ostream& operator<<(std::ostream& stream, Entity entity);

}  // namespace orrery

namespace orrery::test {

/// Fails and ends the running test.
[[noreturn]] void abandon(const Error& error);

/// The value of a Result that should have one.
template <class T>
T must(Result<T> result) {
  if (!result) {
    abandon(result.error());
  }
  return *std::move(result);
}

::testing::AssertionResult matches(const Error& error, std::string_view code,
                                   std::initializer_list<std::string_view> words);

/// Whether a Result is an error with this code and a hint, and has each of `words` in its place,
/// message or hint: EXPECT_TRUE(fails(result, "missing_file", {"ship.glb"})).
template <class T>
::testing::AssertionResult fails(const Result<T>& result, std::string_view code,
                                 std::initializer_list<std::string_view> words = {}) {
  return result ? ::testing::AssertionFailure() << "it succeeded"
                : matches(result.error(), code, words);
}

/// Parses JSON that is known to be good.
Value json(std::string_view text);

}  // namespace orrery::test
