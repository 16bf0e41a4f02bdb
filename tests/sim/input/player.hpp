#pragma once

#include <orrery/sim/input/action_mapper.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

/// `members` are those of config/input.json besides its envelope.
inline Result<InputMap> parse_map(const std::string& members) {
  return parse_input_map(R"({"kind": "input", "version": 1, )" + members + "}");
}

/// A world, and a mapper that plays it.
struct Player : Game {
  Player() : Game({register_input}) {}

  void use(const std::string& members) {
    const InputMap map = must(parse_map(members));
    services->provide(std::make_shared<InputMap>(map));
    mapper.set_map(map);
  }

  void set(std::string_view control, float value, std::uint64_t device = 0) {
    mapper.add({.control = control, .value = value, .device = device});
  }
  void tap(std::string_view control, std::uint64_t device = 0) {
    set(control, 1, device);
    set(control, 0, device);
  }

  /// Runs a tick, and returns the input as that tick's scripts saw it.
  Input tick(double until = 1e9) {
    for (const InputCommand& command : mapper.next_tick(world.resource<Input>(), until)) {
      must(call(command.method, command.params));
    }
    Input seen;
    must(world.step([&](Stage stage, const Wave*) {
      seen = stage == Stage::scripts ? world.resource<Input>() : seen;
    }));
    return seen;
  }
  ActionState tick(std::string_view action) { return tick().state(action); }

  /// A letter for each tick: pressed, held, released, or a dot.
  std::string letters(std::string_view action, int ticks) {
    std::string found;
    for (int i = 0; i < ticks; ++i) {
      const ActionState state = tick(action);
      found += state.pressed ? 'p' : state.held() ? 'h' : state.released ? 'r' : '.';
    }
    return found;
  }

  ActionMapper mapper;
};

}  // namespace orrery::test
