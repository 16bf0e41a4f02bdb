// Players, and remote calls.

#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

Result<Overlay*> frame_overlay(const Invocation& call) {
  if (call.port.overlay == nullptr) {
    return fail("script_error", "{} works only in update", call.function.name)
        .hint("The simulation is the same for every player. net.owner tells whose an entity is.");
  }
  return call.port.overlay;
}

Result<Value> make_remote_call(const Invocation& call) {
  if (call.port.overlay == nullptr) {
    return order_command(call);
  }
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(0));
  ORRERY_TRY_ASSIGN(const Entity entity, call[1].is_null() ? Entity() : call.entity(1));
  call.port.overlay->requests.push_back(
      {"net.call", Value::object({{"name", name}, {"entity", entity}, {"arguments", call[2]}})});
  return Value();
}

// clang-format off
constexpr ScriptApiEntry net_entries[] = {
    {"net.owner", "net.owner(entity) -> integer", "The player who owns it, or 0.",
     "function Script:is_owned() return net.owner(self.entity) > 0 end"},
    {"net.players", "net.players() -> list of integer", "Those who are in the game.",
     "function Script:is_alone() return #net.players() == 1 end"},
    {"net.player", "net.player() -> integer", "In update: who is at this machine; 0 for a spectator.",
     "function Script:is_mine() return net.owner(self.entity) == net.player() end"},
    {"net.call", "net.call(name, entity?, arguments?)", "Makes a declared call. In update, it is this machine's player's.",
     "function Script:greet() net.call('wave', self.entity, { times = 2 }) end"},
    {"net.received", "net.received() -> list of map", "In update: the game's calls to this player in the last 5 seconds.",
     "function Script:listen() for _, call in ipairs(net.received()) do print(call.name) end end"},
    {"net.raycast", "net.raycast(player, origin, direction, distance?, options?) -> hit?", "The nearest hit, as that player saw the world.",
     "function Script:aim(way) return net.raycast(net.owner(self.entity), vec3(0, 1, 0), way) end"},
};
// clang-format on

}  // namespace

void add_net_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"net.owner(entity: entity) -> int32", reads, "The player who owns it, or 0.",
       [](Call call) { return reply_part(call, "net.owner", "player"); }},
      {"net.players() -> list<int32>", reads, "Those who are in the game.",
       [](Call call) { return reply_part(call, "net.players", "players"); }},
      {"net.player() -> int32", reads, "In update: who is at this machine; 0 for a spectator.",
       [](Call call) {
         return frame_overlay(call).transform([](Overlay* it) { return Value(it->player); });
       }},
      {"net.call(name: string, entity: entity?, arguments: map?)", edits,
       "Makes a call that config/network.json declares. In update, it is this machine's player's.",
       make_remote_call},
      {"net.received() -> list<map>", reads,
       "In update: the game's calls to this player in the last 5 seconds.",
       [](Call call) {
         return frame_overlay(call).transform(
             [](Overlay* it) { return Value::array(it->received); });
       }},
      {"net.raycast(player: int32, origin: vec3, direction: vec3, distance: float?, options: map?) "
       "-> Hit?",
       reads,
       "The nearest hit, as that player saw the world. The options are mask, ignore and flat.",
       first_ray_hit},
  });
}

std::span<const ScriptApiEntry> net_manual() {
  return net_entries;
}

}  // namespace orrery::detail
