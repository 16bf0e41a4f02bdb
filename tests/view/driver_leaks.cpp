// Keeps LeakSanitizer to the engine's own leaks in tests that load a driver or a window system.

#if __has_feature(address_sanitizer)

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

/// lavapipe and Xlib keep tables in globals, which look lost once the library is unloaded.
int dlclose(void* /*library*/) {
  return 0;
}

/// lavapipe never frees these.
const char* __lsan_default_suppressions() {
  return "leak:createIntelJITEventListener";
}

const char* __lsan_default_options() {
  return "print_suppressions=0";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#endif
