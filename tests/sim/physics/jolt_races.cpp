// libJolt is not built with ThreadSanitizer, and orders its jobs with atomics that the sanitizer
// cannot see. So it would report, now and then, two of Jolt's jobs that in fact take turns.

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __tsan_default_suppressions() {
  return "race:libJolt.so\ndeadlock:libJolt.so\n";
}
