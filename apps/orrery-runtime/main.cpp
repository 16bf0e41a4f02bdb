#include <orrery/base/platform/crash.hpp>
#include <orrery/host/runtime/runtime.hpp>

int main() {
  orrery::catch_crashes();
  return orrery::run_runtime();
}
