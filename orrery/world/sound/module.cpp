#include <orrery/world/sound/detail/parts.hpp>
#include <orrery/world/sound/module.hpp>

namespace orrery {

void register_sound(Registry& registry) {
  detail::register_audio_components(registry);
  detail::register_cues(registry);
  detail::register_volumes(registry);
}

}  // namespace orrery
