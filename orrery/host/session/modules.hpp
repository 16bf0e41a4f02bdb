#pragma once

#include <orrery/world/commands/registry.hpp>

namespace orrery {

/// Registers its types, systems and commands. A game's own module is no different from the
/// engine's.
using Module = std::function<void(Registry&)>;

/// The engine's modules and `extra`, finished.
Result<std::shared_ptr<const Registry>> make_registry(std::span<const Module> extra = {});

}  // namespace orrery
