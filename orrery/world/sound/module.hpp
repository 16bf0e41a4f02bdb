#pragma once

namespace orrery {

class Registry;

void register_sound(Registry& registry);

}  // namespace orrery
