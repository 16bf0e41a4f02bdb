#pragma once

#include <orrery/sim/physics/components.hpp>

namespace orrery {
class Services;
}

namespace orrery::physics {

/// An empty `layer` is "default".
bool accepts(const LayerMask& mask, const SharedString& layer);

/// Whether config/physics.json declares each of these names. With no Assets, any name will do.
Result<> check_layers(const Services& services, const SharedString& layer, const LayerMask& mask);

}  // namespace orrery::physics
