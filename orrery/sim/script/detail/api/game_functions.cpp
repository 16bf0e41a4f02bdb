// What every game needs beside its rules: time, tweens, menus, words, sound and the player's own
// data.

#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/player/player_data.hpp>

namespace orrery::detail {
namespace {

Result<Value> read_setting(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(0));
  ORRERY_TRY_ASSIGN(const Value all, call.port.command("settings.get", Value::object()));
  if (name == "languages") {
    return all[name];
  }
  ORRERY_TRY_ASSIGN(const Field* field, type_of<Settings>().field(name));
  return name == "language"
             ? all[name]
             : object_data(*field->type, field->in(&call.port.world().resource<Settings>()));
}

Result<Value> write_setting(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(0));
  return call.port.order("settings.set", Value::object({{name, call[1]}}));
}

Result<Value> translate_key(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view key, call.text(0));
  const World& world = call.port.world();
  return translations_of(world.services())
      .translate(world.resource<Settings>().language.view(), key, call[1]);
}

Result<Value> play_once(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view sound, call.text(0));
  if (!call[1].is_object() && !call[1].is_null() && call[1] != Value::array()) {
    return fail("script_error", "the options of audio.play are {}", call[1].describe())
        .hint("Give a map, such as one with 'volume' and 'pitch'.");
  }
  Value parameters = call[1].is_object() ? call[1] : Value::object();
  parameters.set("sound", sound);
  return call.port.order("audio.play", parameters);
}

/// Each takes a widget and a place first, and a colour as its third or fourth argument.
Result<Overlay::Paint*> start_paint(const Invocation& call, Overlay::Paint::Shape shape,
                                    std::size_t color_at) {
  if (call.port.overlay == nullptr) {
    return fail("script_error", "paint works only in update").hint("Move this into update.");
  }
  Overlay::Paint paint{.shape = shape};
  ORRERY_TRY_ASSIGN(paint.widget, call.entity(0));
  ORRERY_TRY_ASSIGN(paint.from, call.get<Vec2>(1));
  ORRERY_TRY_ASSIGN(paint.color, call.get<Color>(color_at, Color()));
  return &call.port.overlay->paints.emplace_back(std::move(paint));
}

template <Overlay::Paint::Shape Kind>
Result<Value> paint_between(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay::Paint* const paint, start_paint(call, Kind, 3));
  ORRERY_TRY_ASSIGN(paint->to, call.get<Vec2>(2));
  const float usual = Kind == Overlay::Paint::Shape::line ? 2 : 0;
  ORRERY_TRY_ASSIGN(paint->size, call.get<float>(4, usual));
  return Value();
}

Result<Value> paint_circle(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay::Paint* const paint, start_paint(call, Overlay::Paint::Shape::line, 3));
  ORRERY_TRY_ASSIGN(const float radius, call.get<float>(2));
  paint->to = paint->from;
  paint->size = 2 * radius;
  return Value();
}

Result<Value> paint_text(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay::Paint* const paint, start_paint(call, Overlay::Paint::Shape::text, 3));
  ORRERY_TRY_ASSIGN(paint->text, call.text(2));
  ORRERY_TRY_ASSIGN(paint->size, call.get<float>(4, 0.0F));
  return Value();
}

Result<Value> paint_image(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay::Paint* const paint,
                    start_paint(call, Overlay::Paint::Shape::image, 4));
  ORRERY_TRY_ASSIGN(paint->to, call.get<Vec2>(2));
  ORRERY_TRY_ASSIGN(paint->text, call.text(3));
  return Value();
}

}  // namespace

Result<Value> order_command(const Invocation& call) {
  return call.port.order(call.function.name, call.named());
}

Result<Value> reply_part(const Invocation& call, std::string_view command, std::string_view part) {
  ORRERY_TRY_ASSIGN(const Value reply, call.port.command(command, call.named()));
  const Value& value = reply[part];
  return value.is_entity() ? entity_data(value.as_entity()) : value;
}

void add_game_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  using Shape = Overlay::Paint::Shape;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"world.pause(paused: bool)", edits,
       "Stops game time from the next tick, or starts it again. Only RealTime entities go on.",
       [](Call call) { return call.port.order("time.set", call.named()); }},
      {"world.paused() -> bool", cached, "Whether game time is stopped.",
       [](Call call) -> Result<Value> { return call.port.world().resource<GameTime>().paused; }},
      {"world.set_time_scale(scale: float)", edits,
       "Seconds of game time in a real one: 0.01 to 4.",
       [](Call call) { return call.port.order("time.set", call.named()); }},
      {"world.quit()", posted, "Closes the game's window.",
       [](Call call) { return call.port.order("game.quit", call.named()); }},
      {"tween.start(entity: entity, field: string, to: any, seconds: float, options: map?)", edits,
       "Moves a field such as 'Transform.position.y'. The options are those of a Tween.",
       order_command},
      {"tween.stop(entity: entity, field: string?)", edits, "Stops that field's tweens, or all.",
       order_command},
      {"settings.get(name: string) -> any", cached,
       "'fullscreen', 'resolution', 'vsync', 'language', or the project's 'languages'.",
       read_setting},
      {"settings.set(name: string, value: any)", edits, "A window obeys, and remembers it.",
       write_setting},
      {"storage.get(key: string) -> any", cached, "What the game kept under this key, in any run.",
       [](Call call) { return reply_part(call, "storage.get", "value"); }},
      {"storage.set(key: string, value: any?)", edits,
       "Keeps a value for later runs. With none, forgets the key.", order_command},
      {"ui.translate(key: string, values: map?) -> string", cached,
       "The text for a key in the player's language, with {name} filled in.", translate_key},
      {"ui.wants_pointer() -> bool", cached, "Whether the pointer is on the interface.",
       [](Call call) { return reply_part(call, "ui.wants", "pointer"); }},
      {"ui.wants_keyboard() -> bool", cached, "Whether a control or a modal takes keys.",
       [](Call call) { return reply_part(call, "ui.wants", "keyboard"); }},
      {"ui.focus(widget: entity?)", edits, "Moves the focus there, or takes it away.",
       [](Call call) -> Result<Value> {
         ORRERY_TRY_ASSIGN(const Entity widget, call[0].is_null() ? Entity() : call.entity(0));
         return call.port.order("ui.focus", Value::object({{"widget", widget}}));
       }},
      {"audio.play(sound: string, options: map?)", posted,
       "Plays a sound once. The options are the other parameters of the command.", play_once},
      {"audio.volume(bus: string) -> double", cached, "The player's volume for a bus.",
       [](Call call) { return reply_part(call, "audio.volume", "volume"); }},
      {"audio.set_volume(bus: string, volume: float)", edits, "From 0 to 1. A window remembers it.",
       order_command},
      {"paint.box(widget: entity, from: vec2, to: vec2, color: color?, radius: float?)", posted,
       "In update: paints into a widget for one frame. Places go from 0 to 1 across it.",
       paint_between<Shape::box>},
      {"paint.line(widget: entity, from: vec2, to: vec2, color: color?, width: float?)", posted,
       "In update: paints a line with round ends into a widget.", paint_between<Shape::line>},
      {"paint.circle(widget: entity, center: vec2, radius: float, color: color?)", posted,
       "In update: paints a disc into a widget.", paint_circle},
      {"paint.text(widget: entity, center: vec2, text: string, color: color?, size: float?)",
       posted, "In update: paints text into a widget, in its font.", paint_text},
      {"paint.image(widget: entity, from: vec2, to: vec2, image: string, color: color?)", posted,
       "In update: paints an image of the project into a widget.", paint_image},
  });
}

}  // namespace orrery::detail
