#include <orrery/base/platform/crash.hpp>
#include <orrery/tools/cli/cli.hpp>

int main(int count, char** arguments) {
  orrery::catch_crashes();
  return orrery::run_cli(count, arguments);
}
