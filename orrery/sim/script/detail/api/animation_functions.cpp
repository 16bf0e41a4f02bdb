#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

template <class T>
Result<Value> joint_part(const Invocation& call, std::string_view part) {
  ORRERY_TRY_ASSIGN(const Value value, reply_part(call, "animation.joint", part));
  ORRERY_TRY_ASSIGN(const T object, from_value<T>(value));
  return object_data(type_of<T>(), &object);
}

// clang-format off
constexpr ScriptApiEntry animation_entries[] = {
    {"animation.play", "animation.play(entity, name, fade?, restart?)",
     "Cross-fades to a state of its Animator; with no controller, to a clip.",
     "animation.play(world.find('Arm'), 'bend', 0.3)"},
    {"animation.set", "animation.set(entity, parameter, value?)", "Sets a parameter. With no value, pulls a trigger.",
     "animation.set(world.find('Arm'), 'speed', 2)"},
    {"animation.montage", "animation.montage(entity, name, section?, fade?)", "Plays a montage, or a clip once, over its layer.",
     "animation.montage(world.find('Arm'), 'Swing')"},
    {"animation.stop", "animation.stop(entity, name?, fade?)", "Fades out that montage, or all.",
     "animation.stop(world.find('Arm'))"},
    {"animation.state", "animation.state(entity, layer?) -> string or nil", "The state that a layer is in, or is fading to.",
     "print(animation.state(world.find('Arm')))"},
    {"animation.joint_position", "animation.joint_position(entity, joint) -> vec3", "Where a joint of its Model is in the world.",
     "print(animation.joint_position(world.find('Arm'), 'Hand'))"},
    {"animation.joint_rotation", "animation.joint_rotation(entity, joint) -> quat", "How it is turned in the world.",
     "print(animation.joint_rotation(world.find('Arm'), 'Hand'))"},
};
// clang-format on

}  // namespace

void add_animation_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"animation.play(entity: entity, name: string, fade: float?, restart: bool?)", edits,
       "Cross-fades to a state of its Animator; with no controller, to a clip.", order_command},
      {"animation.set(entity: entity, parameter: string, value: any?)", edits,
       "Sets a parameter of its Animator. With no value, pulls a trigger.", order_command},
      {"animation.montage(entity: entity, name: string, section: string?, fade: float?)", edits,
       "Plays a montage, or a clip once, over its layer.", order_command},
      {"animation.stop(entity: entity, name: string?, fade: float?)", edits,
       "Fades out that montage, or all.", order_command},
      {"animation.state(entity: entity, layer: string?) -> string?", reads,
       "The state that a layer is in, or is fading to.",
       [](Call call) { return reply_part(call, "animation.state", "state"); }},
      {"animation.joint_position(entity: entity, joint: string) -> vec3", reads,
       "Where a joint of its Model is in the world.",
       [](Call call) { return joint_part<Vec3>(call, "position"); }},
      {"animation.joint_rotation(entity: entity, joint: string) -> quat", reads,
       "How a joint of its Model is turned in the world.",
       [](Call call) { return joint_part<Quat>(call, "rotation"); }},
  });
}

std::span<const ScriptApiEntry> animation_manual() {
  return animation_entries;
}

}  // namespace orrery::detail
