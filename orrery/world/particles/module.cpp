#include <orrery/world/commands/registry.hpp>
#include <orrery/world/particles/detail/parts.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/module.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {

std::vector<const Type*> particle_view_types() {
  return {&type_of<Emitter>(), &type_of<EmitterHistory>(), &type_of<ParticleCues>()};
}

void register_particles(Registry& registry) {
  registry.add_file_kind(particle_file_kind());
  registry.add_component<EmitterHistory>().is_derived();
  registry.add_component<Emitter>().needs<Transform>().needs<EmitterHistory>();
  registry.add_resource<ParticleCues>();
  detail::register_emitter_history(registry);
  detail::register_particle_commands(registry);
}

}  // namespace orrery
