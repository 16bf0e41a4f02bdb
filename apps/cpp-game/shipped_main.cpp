#include <orrery/host/loader/game.hpp>
#include <orrery/tools/cli/game.hpp>

int main(int count, char** arguments) {
  return orrery::run_game(count, arguments, orrery::make_game);
}
