// Navigation, and the leaves of behaviour trees.

#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

template <bool Success>
Result<Value> give_verdict(const Invocation& call) {
  return call.port.order("behavior.finish",
                         Value::object({{"entity", call.port.entity}, {"success", Success}}));
}

Result<Value> path_points(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Value reply, call.port.command("nav.path", call.named()));
  ORRERY_TRY_ASSIGN(const auto points, from_value<SharedArray<Vec3>>(reply["points"]));
  return reply["reachable"].as_boolean() ? object_data(type_of<SharedArray<Vec3>>(), &points)
                                         : Value::array();
}

Result<Value> write_blackboard(const Invocation& call) {
  Value parameters = call.named();
  if (shape_of(call[2]) == Shape::vec3) {
    ORRERY_TRY_ASSIGN(const Vec3 vector, call.get<Vec3>(2));
    parameters.set("value", to_value(vector));
  }
  return call.port.order("behavior.set", parameters);
}

// clang-format off
constexpr ScriptApiEntry agent_entries[] = {
    {"nav.go", "nav.go(entity, to, within?)", "Sends a NavAgent to a place.",
     "function Script:leave() nav.go(self.entity, vec3(3, 0, -3)) end"},
    {"nav.follow", "nav.follow(entity, target, within?)", "Has it keep up with an entity.",
     "function Script:chase(foe) nav.follow(self.entity, foe, 2) end"},
    {"nav.stop", "nav.stop(entity)", "Ends its order.",
     "function Script:rest() nav.stop(self.entity) end"},
    {"nav.status", "nav.status(entity) -> string", "idle, moving, arrived or unreachable.",
     "function Script:is_there() return nav.status(self.entity) == 'arrived' end"},
    {"nav.path", "nav.path(entity, to) -> list of vec3", "Its way to a place. It is empty if there is none.",
     "function Script:can_reach(to) return #nav.path(self.entity, to) > 0 end"},
    {"behavior.succeed", "behavior.succeed()", "Ends the leaf of this entity's tree that called its script.",
     "function Script:dig() behavior.succeed() end"},
    {"behavior.fail", "behavior.fail()", "Likewise, as a failure.",
     "function Script:dig() behavior.fail() end"},
    {"behavior.set", "behavior.set(entity, name, value)", "Writes a variable of its tree's blackboard.",
     "function Script:alarm() behavior.set(self.entity, 'alarmed', true) end"},
};
// clang-format on

}  // namespace

void add_agent_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"nav.go(entity: entity, to: vec3, within: float?)", edits, "Sends a NavAgent to a place.",
       order_command},
      {"nav.follow(entity: entity, target: entity, within: float?)", edits,
       "Has a NavAgent keep up with an entity.", order_command},
      {"nav.stop(entity: entity)", edits, "Ends a NavAgent's order.", order_command},
      {"nav.status(entity: entity) -> string", reads,
       "Of a NavAgent: idle, moving, arrived or unreachable.",
       [](const Invocation& call) { return reply_part(call, "nav.inspect", "status"); }},
      {"nav.path(entity: entity, to: vec3) -> list<vec3>", reads,
       "An entity's way to a place. It is empty if there is none.", path_points},
      {"behavior.succeed()", edits, "Ends the leaf of this entity's tree that called its script.",
       give_verdict<true>},
      {"behavior.fail()", edits, "Ends that leaf as a failure.", give_verdict<false>},
      {"behavior.set(entity: entity, name: string, value: any)", edits,
       "Writes a variable of its tree's blackboard.", write_blackboard},
  });
}

std::span<const ScriptApiEntry> agent_manual() {
  return agent_entries;
}

}  // namespace orrery::detail
