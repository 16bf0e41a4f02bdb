#pragma once

#include <orrery/host/runtime/detail/messages.hpp>
#include <orrery/world/commands/registry.hpp>

namespace orrery {
struct Game;
}

namespace orrery::detail {

/// What a C++ game declares, with mirrors for its types.
struct GameDescription {
  struct Component {
    const Type* type = nullptr;
    bool sparse = false;
    bool derived = false;
    std::vector<std::string> needs;
  };

  struct Operation {
    std::string name;
    Effect effect = Effect::reads;
    std::string doc;
    std::string example;
    Role role = Role::admin;
    const Type* parameters = nullptr;
  };

  std::vector<Component> components;
  std::vector<SingleInfo> singles;
  std::vector<Operation> commands;
};

Result<GameDescription> read_game_description(std::string_view bytes);

/// In the game's program: answers "describe" with such bytes, or "call" with a "result" and the
/// world that the command left.
Result<GameMessage> answer_question(const Game* game, GameMessage question);

}  // namespace orrery::detail
