#include <orrery/base/platform/crash.hpp>
#include <orrery/tools/launcher/launcher.hpp>

int main(int count, char** arguments) {
  orrery::catch_crashes();
  return orrery::editor::run_launcher({arguments + 1, arguments + count});
}
