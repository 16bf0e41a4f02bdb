#include <orrery/base/core/assert.hpp>
#include <orrery/base/platform/crash.hpp>

#include <sys/resource.h>

#include <thread>

// Everything is volatile, so that the compiler can neither see the faults nor remove the frames.

namespace {

volatile int depth = 0;

[[gnu::noinline]] void write_to_nowhere() {
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
}

[[gnu::noinline]] void call_nowhere() {
  void (*volatile nowhere)() = nullptr;
  nowhere();
  depth = 1;
}

[[gnu::noinline]] void recurse() {
  if (depth >= 0) {
    recurse();
  }
  depth = 1;
}

[[gnu::noinline]] void break_invariant() {
  ORRERY_ASSERT(depth < 0, "the depth is negative");
}

}  // namespace

int main(int count, char** arguments) {
  orrery::catch_crashes();
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  for (int line = 1; line <= 2000; ++line) {
    orrery::note_for_crash("line " + std::to_string(line));
  }
  const std::string_view way = count > 1 ? arguments[1] : "";
  if (way == "write") {
    write_to_nowhere();
  } else if (way == "call") {
    call_nowhere();
  } else if (way == "overflow") {
    recurse();
  } else if (way == "overflow_on_a_thread") {
    std::thread(recurse).join();
  } else if (way == "two_at_once") {
    const std::jthread other(write_to_nowhere);
    write_to_nowhere();
  } else if (way == "assertion") {
    break_invariant();
  }
}
