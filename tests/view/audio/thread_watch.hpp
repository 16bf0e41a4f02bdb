#pragma once

#include <orrery/base/core/function_ref.hpp>

namespace orrery::test {

/// Calls into the C library, from any code. A sanitizer takes over locks and reads, so with one
/// only the allocations are counted.
struct ThreadCalls {
  int allocations = 0;  ///< And releases.
  int locks = 0;
  int reads = 0;
};

bool counts_locks_and_reads();

/// Counts what this thread calls during `work`.
ThreadCalls watch_thread(FunctionRef<void()> work);

}  // namespace orrery::test
