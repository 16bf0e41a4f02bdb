// The remembered bindings, and the commands that change them. A window follows the file.

#include <orrery/host/play/detail/bindings_file.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

struct Bind {
  SharedString action;
  SharedArray<Binding> bindings;
  std::uint32_t player = 1;
};

void describe(Describer<Bind>& type) {
  type.name("input.bind", "");
  type.field("action", &Bind::action, "A name from config/input.json.").required();
  type.field("bindings", &Bind::bindings, "As the map has them. They replace all of its own.")
      .required();
  type.field("player", &Bind::player, "Which local player, from 1.").range(1, max_players);
}

Result<Value> bind(SessionCall& call, const Bind& parameters) {
  const auto& map = call.timeline().world().services().get<InputMap>();
  ORRERY_TRY(map.check_player(parameters.player));
  ORRERY_TRY_ASSIGN(const Action* action, map.action(parameters.action.view()));
  ORRERY_TRY(check_bindings(*action, parameters.bindings.view()));
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(Rebindings rebindings, load_rebindings(project));
  rebindings.set(parameters.player, action->name, {std::from_range, parameters.bindings});
  ORRERY_TRY(save_rebindings(project, rebindings));
  return to_value(rebindings);
}

struct Reset {
  SharedString action;
  std::optional<std::uint32_t> player;
};

void describe(Describer<Reset>& type) {
  type.name("input.reset", "");
  type.field("action", &Reset::action, "By default, all of them.");
  type.field("player", &Reset::player, "By default, all of them.").range(1, max_players);
}

Result<Value> reset(SessionCall& call, const Reset& parameters) {
  const Folder& project = call.session.project().folder;
  Rebindings rebindings;
  if (!parameters.action.empty() || parameters.player) {
    ORRERY_TRY_ASSIGN(rebindings, load_rebindings(project));
  }
  if (!parameters.action.empty() &&
      !std::ranges::contains(rebindings.entries, parameters.action, &Rebindings::Entry::action)) {
    ORRERY_TRY(call.timeline().world().services().get<InputMap>().action(parameters.action.view()));
  }
  for (std::uint32_t player = 1; player <= max_players; ++player) {
    if (parameters.player.value_or(player) == player) {
      rebindings.reset(player, parameters.action);
    }
  }
  ORRERY_TRY(save_rebindings(project, rebindings));
  return to_value(rebindings);
}

}  // namespace

std::string bindings_path(const Folder& project) {
  return players_file(project, "bindings.json");
}

Result<Rebindings> load_rebindings(const Folder& project) {
  const Result<std::string> text = project.read(bindings_path(project));
  if (!text && text.error().code == "missing_file") {
    return Rebindings();
  }
  Result<Rebindings> read = text.and_then(parse_rebindings);
  if (!read) {
    read.error().hint += " Or start again with input.reset, with no parameters.";
    return fail(read.error()).in_file(bindings_path(project));
  }
  return read;
}

Result<> save_rebindings(const Folder& project, const Rebindings& rebindings) {
  return project.write(bindings_path(project), write_rebindings(rebindings), Content::output);
}

void register_bindings_file_commands(Registry& registry) {
  add_session_command<Bind>(
      registry,
      {"input.bind", Effect::hosts,
       "Gives a player other bindings for an action, which this machine remembers.",
       R"({"action": "jump", "bindings": [{"control": "key:left_alt+key:j"}]})"},
      bind);
  add_session_command<Reset>(
      registry,
      {"input.reset", Effect::hosts, "Forgets remembered bindings, so that the map's hold.", "{}"},
      reset);
}

}  // namespace orrery::detail
