#include <orrery/base/core/assert.hpp>

#include <cstdio>
#include <cstdlib>

namespace orrery::detail {

void assertion_failed(const char* condition, const char* reason, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: broken invariant: %s (%s)\n", file, line, reason, condition);
  std::abort();
}

}  // namespace orrery::detail
