#pragma once

#include <orrery/view/rhi/device.hpp>

namespace orrery::rhi {

/// Every GPU that a driver offers, in the order that open_device prefers them. It opens none.
std::vector<AdapterInfo> list_adapters();

}  // namespace orrery::rhi
