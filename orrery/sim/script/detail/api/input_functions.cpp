#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

struct ReadAction {
  ActionState state;
  bool is_vector = false;

  [[nodiscard]] Value vector() const { return object_data(type_of<Vec2>(), &state.value); }
  [[nodiscard]] Value axis() const { return double{state.value.x}; }
  [[nodiscard]] Value value() const { return is_vector ? vector() : axis(); }
  [[nodiscard]] Value held() const { return state.held(); }
  [[nodiscard]] Value pressed() const { return state.pressed; }
  [[nodiscard]] Value released() const { return state.released; }
};

template <Value (ReadAction::*Part)() const>
Result<Value> action_part(const Invocation& call) {
  const World& world = call.port.world();
  const auto& map = world.services().get<InputMap>();
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(0));
  ORRERY_TRY_ASSIGN(const Action* action, map.action(name));
  ORRERY_TRY_ASSIGN(const std::uint32_t player, call.get<std::uint32_t>(1, 1));
  ORRERY_TRY(map.check_player(player));
  return (
      ReadAction{world.resource<Input>().state(name, player), action->type == ActionType::vector}.*
      Part)();
}

Result<Value> part_of_reply(const Invocation& call, std::string_view command,
                            std::string_view part) {
  return call.port.command(command, call.named()).transform([&](const Value& reply) {
    return reply[part];
  });
}

Result<Value> top_context(const Invocation& call) {
  return part_of_reply(call, "input.get", "contexts").transform([](const Value& stack) {
    return stack.items().empty() ? Value() : stack.items().back();
  });
}

Result<Value> shake_gamepad(const Invocation& call) {
  Value parameters = call.named();
  parameters.erase("strength");
  const auto parts = shape_of(call[0]) == Shape::vec2 ? call[0].members()[0].value.items()
                                                      : std::span<const Value>();
  parameters.set("low", parts.size() == 2 ? parts[0] : call[0]);
  parameters.set("high", parts.size() == 2 ? parts[1] : call[0]);
  return call.port.order("input.rumble", parameters);
}

Result<Value> same_command(const Invocation& call) {
  return call.port.order(call.function.name, call.named());
}

}  // namespace

void add_input_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"input.value(action: string, player: int32?) -> any", cached,
       "An action of config/input.json: a vec2 for a vector, and else a number.",
       action_part<&ReadAction::value>},
      {"input.axis(action: string, player: int32?) -> double", cached,
       "A button or an axis, as a number.", action_part<&ReadAction::axis>},
      {"input.vector(action: string, player: int32?) -> vec2", cached, "An action, as a vec2.",
       action_part<&ReadAction::vector>},
      {"input.held(action: string, player: int32?) -> bool", cached,
       "Whether it is away from rest.", action_part<&ReadAction::held>},
      {"input.pressed(action: string, player: int32?) -> bool", cached,
       "True in one tick for each press.", action_part<&ReadAction::pressed>},
      {"input.released(action: string, player: int32?) -> bool", cached,
       "True in one tick for each release.", action_part<&ReadAction::released>},
      {"input.players() -> int32", cached, "How many local players there are. They count from 1.",
       [](Call call) { return part_of_reply(call, "input.get", "players"); }},
      {"input.has_gamepad(player: int32?) -> bool", cached,
       "Whether the player has one plugged in.",
       [](Call call) { return part_of_reply(call, "input.get", "has_gamepad"); }},
      {"input.rumble(strength: any, seconds: float, player: int32?)", posted,
       "Shakes the player's gamepads. The strength is 0 to 1, or a vec2 for the low and the high "
       "motor.",
       shake_gamepad},
      {"input.context(player: int32?) -> string", cached,
       "The top of the player's stack of contexts.", top_context},
      {"input.push_context(context: string, player: int32?)", edits,
       "Puts a context on top. Actions follow from the next tick.", same_command},
      {"input.pop_context(context: string?, player: int32?)", edits,
       "Takes that context off the stack, or the top one.", same_command},
      {"input.bindings(action: string, player: int32?) -> list<string>", cached,
       "The player's controls for it, such as 'key:space'.",
       [](Call call) { return part_of_reply(call, "input.bindings", "controls"); }},
      {"input.rebind(action: string, slot: int32?, player: int32?)", edits,
       "Binds the next thing that the player presses, in place of one of input.bindings. It is "
       "remembered.",
       same_command},
      {"input.rebinding(player: int32?) -> string?", cached, "The action that waits for a press.",
       [](Call call) { return part_of_reply(call, "input.get", "rebinding"); }},
      {"input.cancel_rebind(player: int32?)", edits, "Stops waiting.",
       [](Call call) { return call.port.order("input.rebind", call.named()); }},
      {"input.reset_bindings(action: string?, player: int32?)", edits,
       "Gives the player the map's bindings again.",
       [](Call call) { return call.port.order("input.request_reset", call.named()); }},
  });
}

}  // namespace orrery::detail
