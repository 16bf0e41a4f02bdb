#include <orrery/host/runtime/detail/game_description.hpp>
#include <orrery/host/runtime/detail/messages.hpp>
#include <orrery/host/runtime/detail/start_runtime.hpp>
#include <orrery/host/runtime/game_mirror.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

using detail::GameDescription;

constexpr std::chrono::seconds patience_for_a_question(30);

Result<detail::GameMessage> ask_game(const std::string& program,
                                     const detail::GameMessage& question,
                                     const std::stop_token& cancel = {}) {
  const Deadline deadline = Deadline::after(patience_for_a_question, cancel);
  ORRERY_TRY_ASSIGN(ipc::Child child, detail::start_runtime(program, deadline));
  ORRERY_TRY_ASSIGN(const std::string answer,
                    child.call(detail::encode_message(question), deadline));
  return detail::decode_message(answer);
}

Result<GameDescription> ask_description(const std::string& program, const std::stop_token& cancel) {
  const auto answer = ask_game(program, {Value::object({{"describe", true}})}, cancel);
  if (!answer) {
    return fail(answer.error()).within("the C++ game did not say what it declares");
  }
  return detail::read_game_description(answer->bytes);
}

Failure only_in_the_game(std::string_view what) {
  return fail("needs_game", "{} only in the game's own program, and not in the editor", what)
      .hint(
          "Press Play, and send commands with editor.game. Or use 'orrery batch' or 'orrery "
          "test', which have the game's code.");
}

/// A resource, or a buffer of events, of a type that is known only now.
void add_mirrored_single(Schema& schema, std::string name, SingleInfo::Role role,
                         const Type& type) {
  // A Schema takes these only by their C++ types, so one such holds the place.
  schema.add_resource<Clock>();
  const_cast<SingleInfo&>(schema.singles().back()) = {std::move(name), role, &type,
                                                      hash_objects(type, Object(type).data())};
}

struct GameMirror {
  std::string project;
  std::string program;
  GameDescription description;

  Result<Value> call(const GameDescription::Operation& command, World& world,
                     const void* parameters) const {
    if (needs_session(command.effect)) {
      return only_in_the_game(command.name + " runs");
    }
    const Value order = Value::object({{"project", project},
                                       {"method", command.name},
                                       {"params", to_value(*command.parameters, parameters)}});
    ORRERY_TRY_ASSIGN(std::string saved, encode_save_game(world.snapshot()));
    ORRERY_TRY_ASSIGN(const detail::GameMessage answer,
                      ask_game(program, {Value::object({{"call", order}}), std::move(saved)}));
    ORRERY_TRY(command.effect == Effect::reads ? Result<>()
                                               : decode_save_game(answer.bytes, world));
    return answer.fields["result"];
  }
};

void add_mirrored_types(Registry& registry, const GameDescription& description) {
  std::vector<ComponentInfo*> added;
  for (const GameDescription::Component& component : description.components) {
    added.push_back(&registry.add_component(*component.type, component.sparse));
    added.back()->derived = component.derived;
  }
  for (std::size_t i = 0; i < added.size(); ++i) {
    for (const std::string& name : description.components[i].needs) {
      for (const ComponentInfo& known : registry.components()) {
        if (known.type->name == name) {
          added[i]->needed.push_back(known.type);
        }
      }
    }
  }
  for (const SingleInfo& single : description.singles) {
    add_mirrored_single(registry, single.name, single.role, *single.type);
  }
}

void add_mirror(Registry& registry, const std::shared_ptr<const GameMirror>& mirror) {
  add_mirrored_types(registry, mirror->description);
  for (const GameDescription::Operation& command : mirror->description.commands) {
    registry.add_command(
        {{command.name, command.effect, command.doc, command.example, command.role},
         command.parameters,
         [mirror, &command](World& world, CommandHost*, const void* parameters) {
           return mirror->call(command, world, parameters);
         }});
  }
  // A step without the game's systems would give a wrong answer, and no sign of it.
  registry.add_system("game.absent", Stage::rules, [](World&) -> Result<> {
    return only_in_the_game("the game's systems run");
  });
}

}  // namespace

Module mirror_native_game(const Project& project, const NativeBuildOptions& options) {
  const auto built = build_native_game(project, NativeProgram::project, options);
  if (!built) {
    options.log.write(Severity::error, "build", built.error());
  }
  const std::string program =
      built ? built->value_or(NativeBuild()).program : last_native_game(project);
  if (program.empty()) {
    return [](Registry&) {};
  }
  Result<GameDescription> description = ask_description(program, options.cancel);
  if (!description) {
    options.log.write(Severity::error, "build", description.error());
    return [](Registry&) {};
  }
  const auto mirror =
      std::make_shared<const GameMirror>(project.folder.path(), program, *std::move(description));
  return [mirror](Registry& registry) { add_mirror(registry, mirror); };
}

Result<> check_mirrored(const Schema& schema, const std::string& program,
                        const std::stop_token& cancel) {
  ORRERY_TRY_ASSIGN(const GameDescription description, ask_description(program, cancel));
  const auto changed = [](std::string_view name) {
    return fail("restart_needed",
                "the C++ game's {} is new or has changed, and the editor keeps the types that it "
                "began with",
                name)
        .hint("Save the scene, and start the editor again.");
  };
  // Equal descriptions share one mirror.
  for (const GameDescription::Component& component : description.components) {
    const Result<const ComponentInfo*> known = schema.component(component.type->name);
    if (!known || (*known)->type != component.type || (*known)->sparse != component.sparse) {
      return changed(component.type->name);
    }
  }
  for (const SingleInfo& single : description.singles) {
    if (!std::ranges::contains(schema.singles(), single.type, &SingleInfo::type)) {
      return changed(single.name);
    }
  }
  return {};
}

}  // namespace orrery
