#include <orrery/base/json/json.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

constexpr float shortest_side = 64;
constexpr float longest_side = 8192;

struct GetSettings {};

void describe(Describer<GetSettings>& type) {
  type.name("settings.get", "");
}

Result<Value> get_settings(World& world, const GetSettings& /*asked*/) {
  const auto& settings = world.resource<Settings>();
  const Translations& translations = translations_of(world.services());
  Value reply = to_value(settings);
  Value languages = Value::array();
  for (const Language& language : translations.languages()) {
    languages.push(Value::object({{"code", language.code}, {"name", language.name}}));
  }
  if (const Language* language = translations.choose(settings.language.view())) {
    reply.set("language", language->code);
  }
  reply.set("languages", languages);
  return reply;
}

struct SetSettings {
  std::optional<bool> fullscreen;
  std::optional<Vec2> resolution;
  std::optional<bool> vsync;
  std::optional<SharedString> language;
};

void describe(Describer<SetSettings>& type) {
  type.name("settings.set", "");
  type.field("fullscreen", &SetSettings::fullscreen, "Whether the game fills the screen.");
  type.field("resolution", &SetSettings::resolution, "[width, height]; [0, 0] for the default.")
      .range(0, longest_side);
  type.field("vsync", &SetSettings::vsync, "Whether frames wait for the display.");
  type.field("language", &SetSettings::language, "A code from config/translations.json.");
}

Result<Value> set_settings(World& world, const SetSettings& asked) {
  if (const Vec2 size = asked.resolution.value_or(Vec2());
      size != Vec2() && std::min(size.x, size.y) < shortest_side) {
    return fail("out_of_range", "{} by {} is too small for a window", size.x, size.y)
        .hint(format_text("Give each side from {} to {}.", shortest_side, longest_side));
  }
  if (asked.language && !asked.language->empty()) {
    ORRERY_TRY(translations_of(world.services()).language(asked.language->view()));
  }
  auto& settings = world.edit_resource<Settings>();
  settings = {asked.fullscreen.value_or(settings.fullscreen),
              asked.resolution.value_or(settings.resolution), asked.vsync.value_or(settings.vsync),
              asked.language.value_or(settings.language)};
  return get_settings(world, {});
}

struct GetStored {
  SharedString key;
};

void describe(Describer<GetStored>& type) {
  type.name("storage.get", "");
  type.field("key", &GetStored::key, "By default, all of them.");
}

Result<Value> get_stored(World& world, const GetStored& asked) {
  const Value& values = world.resource<PlayerStorage>().values;
  const Value found = asked.key.empty() ? values : values[asked.key.view()];
  return Value::object({{"value", found}});
}

struct SetStored {
  SharedString key;
  Value value;
};

void describe(Describer<SetStored>& type) {
  type.name("storage.set", "");
  type.field("key", &SetStored::key, "Any name.").required();
  type.field("value", &SetStored::value, "Anything but an entity. Null removes the key.");
}

bool holds_entity(const Value& value) {
  return value.is_entity() || value.find(entity_tag) != nullptr ||
         std::ranges::any_of(value.items(), holds_entity) ||
         std::ranges::any_of(value.members(), holds_entity, &Member::value);
}

Result<Value> set_stored(World& world, const SetStored& asked) {
  if (holds_entity(asked.value)) {
    return fail("wrong_type", "'{}' holds an entity, which means nothing in another run",
                asked.key.view())
        .hint("Store its name instead.");
  }
  Value values = world.resource<PlayerStorage>().values;
  if (asked.value.is_null()) {
    values.erase(asked.key.view());
  } else {
    values.set(asked.key.view(), asked.value);
  }
  if (const std::size_t size = write_json(values).size(); size > max_storage_size) {
    return fail("too_large", "with '{}', the storage would hold {} bytes", asked.key.view(), size)
        .hint(format_text("It may hold {}.", max_storage_size));
  }
  world.edit_resource<PlayerStorage>().values = std::move(values);
  return Value::object({{"key", asked.key}});
}

struct AskToQuit {};

void describe(Describer<AskToQuit>& type) {
  type.name("game.quit", "");
}

Result<Value> ask_to_quit(World& world, const AskToQuit& /*asked*/) {
  const Quit quit{world.tick()};
  world.send(quit);
  return to_value(quit);
}

}  // namespace

void describe(Describer<Quit>& type) {
  type.name("Quit", "The game has asked for its window to close.");
  type.field("tick", &Quit::tick, "When it asked.");
}

void describe(Describer<Settings>& type) {
  type.name("Settings", "What the player has chosen.");
  type.field("fullscreen", &Settings::fullscreen, "Whether the game fills the screen.");
  type.field("resolution", &Settings::resolution, "Zero for the default.").range(0, longest_side);
  type.field("vsync", &Settings::vsync, "Whether frames wait for the display.");
  type.field("language", &Settings::language, "Empty for the project's first.");
}

void describe(Describer<PlayerStorage>& type) {
  type.name("Storage", "What the game keeps from one run to the next.");
  type.field("values", &PlayerStorage::values, "By key.");
}

void register_player_data(Registry& registry) {
  registry.add_resource<Settings>();
  registry.add_resource<PlayerStorage>();
  registry.add_event<Quit>();
  registry.add_command({"game.quit", Effect::inputs,
                        "Sends Quit, on which a window closes. A run without one goes on.", "{}"},
                       ask_to_quit);
  registry.add_command({"settings.get", Effect::reads,
                        "Gives the player's settings, and the project's `languages`.", "{}"},
                       get_settings);
  registry.add_command({"settings.set", Effect::inputs,
                        "Changes the player's settings. A window obeys and remembers them.",
                        R"({"vsync": false, "resolution": [1600, 900]})"},
                       set_settings);
  registry.add_command(
      {"storage.get", Effect::reads,
       "Gives the `value` that the game has kept under a key, or null.", R"({"key": "level"})"},
      get_stored);
  registry.add_command({"storage.set", Effect::inputs,
                        "Keeps a value for later runs. Only a game in a window writes it to disk.",
                        R"({"key": "level", "value": 2})"},
                       set_stored);
}

}  // namespace orrery
