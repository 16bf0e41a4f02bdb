#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/editor/editor.hpp>

int main(int count, char** arguments) {
  orrery::catch_crashes();
  orrery::survive_file_size_limit();
  return orrery::editor::run_editor({arguments + 1, arguments + count});
}
