#include <orrery/host/loader/game.hpp>

#include <kits/moba/moba.hpp>

orrery::Game orrery::make_game() {
  return {.declare = moba::register_moba};
}
