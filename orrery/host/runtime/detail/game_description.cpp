#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/diagnostics/project_log.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/host/runtime/detail/game_description.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/world/reflect/type_mirror.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

Result<std::string> write_game_description(const Game* game) {
  // The editor is then sure to get names that fit beside its own.
  ORRERY_TRY(make_registry(with_game(all_modules(), game)));
  Registry own;
  const std::size_t first_component = own.components().size();
  const std::size_t first_single = own.singles().size();
  for (const Module& add : with_game({}, game)) {
    add(own);
  }
  ByteWriter writer;
  writer.write_count(own.components().size() - first_component);
  for (const ComponentInfo& component : own.components() | std::views::drop(first_component)) {
    write_type(writer, *component.type);
    writer.write_count(component.sparse);
    writer.write_count(component.derived);
    writer.write_count(component.needed.size());
    for (const Type* needed : component.needed) {
      writer.write_string(needed->name);
    }
  }
  writer.write_count(own.singles().size() - first_single);
  for (const SingleInfo& single : own.singles().subspan(first_single)) {
    writer.write_string(single.name);
    writer.write(std::to_underlying(single.role));
    write_type(writer, *single.type);
  }
  writer.write_count(own.commands().size());
  for (const Command& command : own.commands()) {
    writer.write_string(command.info.name);
    writer.write(std::to_underlying(command.info.effect));
    writer.write_string(command.info.doc);
    writer.write_string(command.info.example);
    writer.write(std::to_underlying(command.info.role));
    write_type(writer, *command.parameters);
  }
  return std::move(writer).take();
}

Result<GameMessage> run_for_editor(const Game* game, const Value& order, std::string start) {
  ORRERY_TRY_ASSIGN(const Project project,
                    open_project(std::string(order["project"].as_string()), Locking::never));
  ORRERY_TRY_ASSIGN(const auto session,
                    Session::open(project, {.scheduler = std::make_shared<Scheduler>(1),
                                            .log = start_project_log(project),
                                            .modules = with_game({}, game),
                                            .start = std::move(start)}));
  World world(session->document().world);
  ORRERY_TRY_ASSIGN(const Command* command,
                    session->registry().command(order["method"].as_string()));
  ORRERY_TRY_ASSIGN(const Value result, command->call(world, order["params"]));
  ORRERY_TRY_ASSIGN(std::string saved, encode_save_game(world.snapshot()));
  return GameMessage{Value::object({{"result", result}}), std::move(saved)};
}

}  // namespace

Result<GameDescription> read_game_description(std::string_view bytes) {
  ByteReader reader(bytes);
  GameDescription description;
  for (std::size_t left = reader.read_length(); left > 0; --left) {
    auto& component = description.components.emplace_back(read_type(reader));
    component.sparse = reader.read_count() != 0;
    component.derived = reader.read_count() != 0;
    component.needs.resize(reader.read_length());
    for (std::string& name : component.needs) {
      name = reader.read_string();
    }
  }
  for (std::size_t left = reader.read_length(); left > 0; --left) {
    description.singles.push_back({std::string(reader.read_string()),
                                   static_cast<SingleInfo::Role>(reader.read<std::uint8_t>()),
                                   read_type(reader)});
  }
  for (std::size_t left = reader.read_length(); left > 0; --left) {
    description.commands.push_back(
        {std::string(reader.read_string()), static_cast<Effect>(reader.read<std::uint8_t>()),
         std::string(reader.read_string()), std::string(reader.read_string()),
         static_cast<Role>(reader.read<std::uint8_t>()), read_type(reader)});
  }
  if (reader.failed()) {
    return fail("corrupt_file", "the C++ game's description of its types makes no sense")
        .hint(
            "Check that each enumeration names every value that is a default, and that structs "
            "nest fewer than 32 deep.");
  }
  return description;
}

Result<GameMessage> answer_question(const Game* game, GameMessage question) {
  if (const Value& order = question.fields["call"]; order.is_object()) {
    return run_for_editor(game, order, std::move(question.bytes));
  }
  ORRERY_TRY_ASSIGN(std::string description, write_game_description(game));
  return GameMessage{Value::object(), std::move(description)};
}

}  // namespace orrery::detail
