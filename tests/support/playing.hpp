#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/sim/behavior/module.hpp>
#include <orrery/sim/fog/fog.hpp>
#include <orrery/sim/gameplay/module.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/rules/rules.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/sim/tempo/time_commands.hpp>
#include <orrery/world/ecs/serialize.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

/// A world with every module that games are made of as data.
class Playing : public Game {
 public:
  Playing()
      : Game({register_input, register_game_time, register_physics, register_scripts,
              logic::register_logic, register_rules, register_navigation, register_behavior,
              register_gameplay, register_fog, register_minds}) {
    services->provide(std::make_shared<ScriptHost>());
    services->provide(std::make_shared<Log>(
        [this](const LogRecord& record) { logged += std::string(record.message) + ";"; }));
  }

  /// `members` are those of the file's object.
  static std::string data_file(std::string_view kind, std::string_view members) {
    return format_text(R"({{"kind": "{}", "version": 1, {}}})", kind, members);
  }
  Result<> check_file(std::string_view kind, std::string_view members) {
    return check_data_file(*registry, services->get<Assets>(),
                           *registry->file_kind(format_text("a.{}", kind)),
                           data_file(kind, members));
  }
  /// Writes it under a new name, which it gives.
  std::string write_file(std::string_view kind, std::string_view members) {
    std::string path = format_text("{}.{}", ++files_, kind);
    folder.write(path, data_file(kind, members));
    return path;
  }

  /// `components` are the members of an object.
  Entity put(std::string_view name, Vec3 at, std::string_view components = R"("Owner": {})") {
    return spawn(
        format_text(
            R"({{"name": "{}", "components": {{"Transform": {{"position": [{}, {}, {}]}}, {}}}}})",
            name, at.x, at.y, at.z, components)
            .c_str());
  }
  void move(Entity entity, Vec3 to) {
    must(set(entity,
             format_text(R"({{"Transform": {{"position": [{}, {}, {}]}}}})", to.x, to.y, to.z)));
  }

  Result<Value> try_eval(std::string_view formula, Entity self = {}) {
    return call("formula.eval", Value::object({{"formula", formula}, {"entity", self}}))
        .transform([](const Value& reply) { return reply["value"]; });
  }
  Value eval(std::string_view formula, Entity self = {}) { return must(try_eval(formula, self)); }
  double number(std::string_view formula) { return eval(formula).as_number(); }

  /// Whether a fork, and a world read from a save, go on as this one does.
  ::testing::AssertionResult goes_on_alike(int ticks) {
    World fork(world.snapshot());
    World loaded(registry, services);
    ByteWriter writer;
    write_world(writer, world.snapshot());
    ByteReader reader(writer.bytes());
    must(read_world(reader, loaded));
    for (int tick = 0; tick < ticks; ++tick) {
      for (World* one : {&world, &fork, &loaded}) {
        must(one->step());
      }
      if (fork.hash() != world.hash() || loaded.hash() != world.hash()) {
        return ::testing::AssertionFailure() << "they part at tick " << world.tick();
      }
    }
    return ::testing::AssertionSuccess();
  }

  std::string logged;

 private:
  int files_ = 0;
};

}  // namespace orrery::test
