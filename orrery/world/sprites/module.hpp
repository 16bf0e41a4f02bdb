#pragma once

namespace orrery {

class Registry;

void register_sprites(Registry& registry);

}  // namespace orrery
