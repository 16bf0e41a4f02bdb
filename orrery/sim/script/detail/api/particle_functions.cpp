#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

Result<Value> emit_once(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view source, call.text(0));
  ORRERY_TRY_ASSIGN(const Vec3 position, call.get<Vec3>(1));
  if (!call[2].is_object() && !call[2].is_null() && call[2] != Value::array()) {
    return fail("script_error", "the options of particles.emit are {}", call[2].describe())
        .hint("Give a map, such as one with 'scale' and 'color'.");
  }
  Value parameters = call[2].is_object() ? call[2] : Value::object();
  parameters.set("source", source);
  parameters.set("position", to_value(position));
  return call.port.order("particles.emit", parameters);
}

}  // namespace

void add_particle_functions(std::vector<FunctionEntry>& entries) {
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"particles.burst(entity: entity, count: uint32)", Manner::posted,
       "Has an Emitter give off more particles now.", order_command},
      {"particles.emit(source: string, position: vec3, options: map?)", Manner::posted,
       "Plays a .particles file once. The options are the other parameters of the command.",
       emit_once},
  });
}

std::span<const ScriptApiEntry> particle_manual() {
  static constexpr ScriptApiEntry manual[] = {
      {"particles.burst", "particles.burst(entity, count)",
       "Has an Emitter give off more particles now, whether or not it plays.",
       "self.entity.Emitter = { playing = false }\nparticles.burst(self.entity, 20)"},
      {"particles.emit", "particles.emit(source, position, options?)",
       "Plays a .particles file once. The options are the command's other parameters.",
       "function Script:explode()\n"
       "  particles.emit('effects/blast.particles', self.entity.Transform.position, { scale = 2 "
       "})\n"
       "end"},
  };
  return manual;
}

}  // namespace orrery::detail
