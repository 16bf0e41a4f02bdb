// libopenal is not built with ThreadSanitizer, and hands work between its threads with atomics that
// the sanitizer cannot see.

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __tsan_default_suppressions() {
  return "race:libopenal.so\n";
}
