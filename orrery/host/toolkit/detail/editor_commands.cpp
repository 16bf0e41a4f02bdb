#include <orrery/host/session/session_call.hpp>
#include <orrery/host/toolkit/detail/editor_commands.hpp>
#include <orrery/host/transport/conditioner.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

struct Select {
  SharedArray<SharedString> entities;
  bool frame = false;
};

void describe(Describer<Select>& type) {
  type.name("editor.select", "");
  type.field("entities", &Select::entities, "Handles, ids or names; none to select nothing.");
  type.field("frame", &Select::frame, "Also turn the viewport to them.");
}

struct Trigger {
  SharedString action;
};

void describe(Describer<Trigger>& type) {
  type.name("editor.do", "");
  type.field("action", &Trigger::action, "Such as 'play.start'. Without one, it lists them all.");
}

struct InGame {
  SharedString method;
  Verbatim params;
  std::uint32_t player = 1;
};

void describe(Describer<InGame>& type) {
  type.name("editor.game", "");
  type.field("method", &InGame::method, "Any command.").required();
  type.field("params", &InGame::params, "Its parameters.");
  type.field("player", &InGame::player, "Whose game, if there are several.").at_least(1);
}

struct SetPlayers {
  std::optional<std::uint32_t> players;
  std::optional<SharedString> mode;
  std::optional<bool> figures;
  std::optional<transport::LinkConditions> link;
};

void describe(Describer<SetPlayers>& type) {
  type.name("editor.players", "");
  type.field("players", &SetPlayers::players, "How many Play starts. With 1, there is no network.");
  type.field("mode", &SetPlayers::mode, "project, rollback or server.");
  type.field("figures", &SetPlayers::figures, "Whether each game shows those of its links.");
  type.field("link", &SetPlayers::link, "A bad link for each guest, in place of the last.");
}

struct Locate {
  SharedString name;
  SharedString item;
};

void describe(Describer<Locate>& type) {
  type.name("editor.locate", "");
  type.field("name", &Locate::name, "The accessible name of a widget that is showing.").required();
  type.field("item", &Locate::item,
             "A row, a tab or a menu's entry in it. In the viewport: an entity, or a grip such as "
             "'grip:x'.");
}

struct Shoot {
  SharedString path;
};

void describe(Describer<Shoot>& type) {
  type.name("editor.screenshot", "");
  type.field("path", &Shoot::path, "A .png file in the project.").required();
}

template <class Parameters>
void add_editor_command(Registry& registry, const EditorLink& link, const CommandInfo& info) {
  add_session_command<Parameters>(
      registry, info,
      [link, name = info.name](SessionCall& call, const Parameters& parameters) -> Result<Value> {
        if (!link) {
          return fail("no_editor", "this session has no editor")
              .hint("Start one with 'orrery edit DIR', and send it there.");
        }
        return call.unlocked([&] { return link(name, to_value(parameters)); });
      });
}

}  // namespace

Module editor_commands(EditorLink link) {
  return [link = std::move(link)](Registry& registry) {
    add_editor_command<NoParameters>(
        registry, link,
        {"editor.state", Effect::serves,
         "Returns what the editor shows: its scenes, selection, notices, dialog and game.", "{}",
         Role::observer});
    add_editor_command<Select>(registry, link,
                               {"editor.select", Effect::serves, "Selects entities in the editor.",
                                R"({"entities": ["Crate"], "frame": true})"});
    add_editor_command<Trigger>(
        registry, link,
        {"editor.do", Effect::serves, "Does what an entry of the editor's menus does.",
         R"({"action": "play.start"})"});
    add_editor_command<InGame>(
        registry, link,
        {"editor.game", Effect::serves,
         "Runs a command in the game that the editor is playing, which is another process.",
         R"({"method": "entity.get", "params": {"entity": "Crate"}})"});
    add_editor_command<SetPlayers>(
        registry, link,
        {"editor.players", Effect::serves,
         "Changes the given settings for playing with several players, and returns them all.",
         R"({"players": 2, "link": {"delay": 150, "loss": 10}})"});
    add_editor_command<Locate>(
        registry, link,
        {"editor.locate", Effect::serves,
         "Returns the text of a part of the editor's window, and where it is on the screen.",
         R"({"name": "Entities", "item": "Crate"})", Role::observer});
    add_editor_command<Shoot>(
        registry, link,
        {"editor.screenshot", Effect::serves, "Writes a picture of the editor's window.",
         R"({"path": "shots/editor.png"})", Role::observer});
  };
}

}  // namespace orrery::detail
