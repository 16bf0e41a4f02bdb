#pragma once

// Assertions are for broken invariants. Anything that a user's data can cause is a Result.

namespace orrery::detail {
[[noreturn]] void assertion_failed(const char* condition, const char* reason, const char* file,
                                   int line);
}

/// Checked in every build.
#define ORRERY_ASSERT(condition, reason) \
  ((condition) ? void()                  \
               : ::orrery::detail::assertion_failed(#condition, reason, __FILE__, __LINE__))

/// For hot paths: checked in debug and sanitizer builds.
#ifdef NDEBUG
#define ORRERY_DEBUG_ASSERT(condition, reason) static_cast<void>(false && (condition))
#else
#define ORRERY_DEBUG_ASSERT(condition, reason) ORRERY_ASSERT(condition, reason)
#endif

#define ORRERY_UNREACHABLE(reason) \
  ::orrery::detail::assertion_failed("unreachable", reason, __FILE__, __LINE__)
