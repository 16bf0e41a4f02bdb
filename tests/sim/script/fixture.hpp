#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/sim/tempo/time_commands.hpp>
#include <orrery/sim/tempo/tween.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/sound/module.hpp>
#include <tests/support/arm.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

struct Scripts : Game {
  Scripts()
      : Game({register_input, register_physics, register_scripts, register_game_time,
              register_tweens, register_player_data, register_gui, register_sound, register_model,
              register_animation},
             [](std::string_view) { return CookedModel{arm_model()}; }) {
    services->provide(std::make_shared<ScriptHost>());
    services->provide(std::make_shared<InputMap>(
        InputMap{.contexts = {{"menu"}},
                 .actions = std::vector<Action>{{"jump"}, {"move", ActionType::vector}}}));
    services->provide(std::make_shared<Log>(
        [this](const LogRecord& record) { printed += std::string(record.message) + ";"; }));
  }

  void limit(const ScriptLimits& limits) {
    services->provide(std::make_shared<ScriptHost>(ScriptSetup{.limits = limits}));
  }

  /// From now on, Lua and JavaScript run in hosts.
  void use_hosts() {
    services->provide(std::make_shared<ScriptHost>(
        ScriptSetup{.hosted = {"lua", "js"}, .programs = program_folder()}));
  }

  /// Spawns an entity whose script is NAME.lua. `body` comes on the first line, with the table S.
  Entity add(const std::string& name, const std::string& body, std::string_view state = "{}") {
    folder.write(name + ".lua", "local S = {} " + body + "\nreturn S");
    return spawn(format_text(R"({{"name": "{0}", "components": {{"Transform": {{}},
        "Script": {{"source": "{0}.lua", "state": {1}}}}}}})",
                             name, state)
                     .c_str());
  }

  /// Runs a tick with `body` as a new script, and takes both back.
  Result<> try_script(const std::string& body) {
    const Snapshot before = world.snapshot();
    add("try" + std::to_string(++tries), body);
    Result<> outcome = world.step();
    world.restore(before);
    return outcome;
  }
  /// Likewise with `code` as its fixed_update.
  Result<> attempt(const std::string& code) {
    return try_script("function S:fixed_update() " + code + " end");
  }
  /// What `code` prints, or its error.
  std::string output(const std::string& code) {
    const Result<> outcome = attempt(code);
    return outcome ? take_printed() : outcome.error().located_message();
  }

  std::string take_printed() { return std::exchange(printed, {}); }
  [[nodiscard]] Value state_of(Entity entity) const { return world.get<Script>(entity)->state; }

  std::string printed;  ///< Each line of the log, and a semicolon.
  int tries = 0;
};

}  // namespace orrery::test
