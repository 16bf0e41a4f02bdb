#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/loader/game.hpp>
#include <orrery/host/runtime/runtime.hpp>
#include <orrery/tools/cli/cli.hpp>

int main(int count, char** arguments) {
  using namespace orrery;
  set_programs_folder(read_file(executable_folder() + "/programs.txt").value_or(""));
  catch_crashes();
  const Game game = make_game();
  return count == 2 && arguments[1] == runtime_flag ? run_runtime(&game)
                                                    : run_cli(count, arguments, &game);
}
