#pragma once

#include <orrery/view/rhi/adapters.hpp>

namespace orrery::detail {

/// The bytes of the GPU's own memory, which wgpu does not tell; 0 if Vulkan does not know the GPU.
std::uint64_t memory_of(const rhi::AdapterInfo& adapter);

}  // namespace orrery::detail
