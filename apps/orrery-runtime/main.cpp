#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/runtime/runtime.hpp>

#include <cstdio>

int main() {
  orrery::catch_crashes();
  orrery::survive_file_size_limit();
  const orrery::Result<> served = orrery::serve_game();
  if (!served) {
    std::fprintf(stderr, "orrery-runtime: %s\n%s\n", served.error().located_message().c_str(),
                 served.error().hint.c_str());
  }
  return served ? 0 : 1;
}
