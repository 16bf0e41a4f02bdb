// libJolt is not built with ThreadSanitizer, and orders its jobs with atomics that the sanitizer
// cannot see. So it would report, now and then, two of Jolt's jobs that in fact take turns.
// The same goes for lavapipe, and for the LLVM that its threads compile shaders with.
//
// libstdc++ fills the cache of ctype::narrow with no lock, and with the same values on each thread.
// cpp-httplib reaches that through std::regex.

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __tsan_default_suppressions() {
  return "race:libJolt.so\ndeadlock:libJolt.so\nrace:libvulkan_lvp.so\ndeadlock:libvulkan_lvp.so\n"
         "race:libLLVM.so\nrace:std::ctype<char>::narrow\n";
}
