#pragma once

namespace orrery {

class Registry;

void register_animation(Registry& registry);

}  // namespace orrery
