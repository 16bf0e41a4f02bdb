#pragma once

namespace orrery {

class Registry;

/// Transform, the hierarchy, and the entity.* commands.
void register_scene(Registry& registry);

}  // namespace orrery
