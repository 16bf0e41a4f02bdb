#include <orrery/base/platform/crash.hpp>
#include <orrery/tools/import/worker.hpp>

#include <cstdio>

int main() {
  orrery::catch_crashes();
  const orrery::Result<> served = orrery::serve_imports();
  if (!served) {
    std::fprintf(stderr, "orrery-asset-worker: %s\n%s\n", served.error().located_message().c_str(),
                 served.error().hint.c_str());
  }
  return served ? 0 : 1;
}
