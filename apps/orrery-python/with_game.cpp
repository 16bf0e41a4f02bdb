#include <orrery/host/loader/game.hpp>
#include <orrery/tools/python/library.hpp>

extern "C" const orrery::PythonTable* orrery_python(const char* programs) {
  // It is never destroyed, since a session may outlast the library's statics.
  static const auto* game = new orrery::Game(orrery::make_game());
  return &orrery::python_table(programs, game);
}
