#include <orrery/tools/cli/cli.hpp>

int main(int count, char** arguments) {
  return orrery::run_cli(count, arguments);
}
