// Assimp loses what it had read of an FBX file when it refuses it. It runs in a worker that ends.

#if __has_feature(address_sanitizer)

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libassimp";
}

#endif
