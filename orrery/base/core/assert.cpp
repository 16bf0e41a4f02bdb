#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/last_assertion.hpp>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace orrery {
namespace {

std::array<char, 1024> first_message;
std::atomic_flag message_taken;

}  // namespace

const char* last_assertion() {
  return first_message.data();
}

void detail::assertion_failed(const char* condition, const char* reason, const char* file,
                              int line) {
  decltype(first_message) message{};
  std::snprintf(message.data(), message.size(), "%s:%d: broken invariant: %s (%s)", file, line,
                reason, condition);
  if (!message_taken.test_and_set()) {
    first_message = message;
  }
  std::fprintf(stderr, "%s\n", message.data());
  std::abort();
}

}  // namespace orrery
