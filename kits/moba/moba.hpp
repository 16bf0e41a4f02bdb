#pragma once

namespace orrery {
class Registry;
}

namespace orrery::moba {

/// Adds the kit to a registry that has the engine's modules. README.md is its manual.
void register_moba(Registry& registry);

}  // namespace orrery::moba
