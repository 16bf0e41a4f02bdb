#include <orrery/tools/probe/probe.hpp>

#include <cstdio>

int main() {
  const orrery::Result<> served = orrery::serve_gpu_probes();
  if (!served) {
    std::fprintf(stderr, "orrery-gpu-probe: %s\n%s\n", served.error().located_message().c_str(),
                 served.error().hint.c_str());
  }
  return served ? 0 : 1;
}
